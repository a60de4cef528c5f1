package web

import (
	"regexp"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/google/go-cmp/cmp"

	"usher/engine"
	"usher/handlers/api"
)

func TestTheOpenAPIDocumentListsExactlyTheRoutes(t *testing.T) {
	document, err := api.OpenAPIDocument()
	if err != nil {
		t.Fatal(err)
	}
	contract, err := openapi3.NewLoader().LoadFromData(document)
	if err != nil {
		t.Fatal(err)
	}
	if err := contract.Validate(t.Context()); err != nil {
		t.Error(err)
	}
	documented, served := map[string]bool{}, map[string]bool{}
	parameter := regexp.MustCompile(`\{(\w+)\}`)
	for path, item := range contract.Paths.Map() {
		for method := range item.Operations() {
			documented[method+" "+parameter.ReplaceAllString(path, ":$1")] = true
		}
	}
	for _, r := range (&Services{Engine: new(engine.Engine)}).apiRoutes() {
		served[strings.ToUpper(r.method)+" "+r.path] = true
	}
	if diff := cmp.Diff(documented, served); diff != "" {
		t.Errorf("- is only documented, + is only served:\n%s", diff)
	}
}
