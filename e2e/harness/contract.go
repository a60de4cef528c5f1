package harness

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/legacy"

	"usher/handlers/api"
)

// Contract is the API's OpenAPI document.
var Contract = sync.OnceValues(func() (*openapi3.T, error) {
	document, err := api.OpenAPIDocument()
	if err != nil {
		return nil, err
	}
	return openapi3.NewLoader().LoadFromData(document)
})

var contractRouter = sync.OnceValues(func() (routers.Router, error) {
	contract, err := Contract()
	if err != nil {
		return nil, err
	}
	return legacy.NewRouter(contract)
})

// holdToContract checks a JSON reply of a documented route, so that every test is also a test of the document.
func holdToContract(request *http.Request, response *http.Response, body string) error {
	if !testing.Testing() {
		return nil // The benchmark would time it.
	}
	router, err := contractRouter()
	if err != nil {
		return err
	}
	route, parameters, err := router.FindRoute(request)
	if _, undocumented := errors.AsType[*routers.RouteError](err); undocumented {
		return nil
	} else if err != nil {
		return err
	}
	return openapi3filter.ValidateResponse(context.Background(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{Request: request, PathParams: parameters, Route: route},
		Status:                 response.StatusCode,
		Header:                 response.Header,
		Body:                   io.NopCloser(strings.NewReader(body)),
		Options: &openapi3filter.Options{
			IncludeResponseStatus: true,
			ExcludeResponseBody:   !strings.HasPrefix(response.Header.Get("Content-Type"), "application/json"),
		},
	})
}
