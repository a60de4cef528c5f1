package api

import (
	"embed"
	"fmt"
	"io/fs"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/text/decode"
)

// Each area of the API describes itself in a file. Together they are one document.
//
//go:embed openapi/*.yaml
var openAPIFiles embed.FS

type openAPIDocument struct {
	OpenAPI    string                               `json:"openapi"`
	Info       jsontext.Value                       `json:"info"`
	Security   jsontext.Value                       `json:"security"`
	Paths      map[string]map[string]jsontext.Value `json:"paths"`
	Components map[string]map[string]jsontext.Value `json:"components"`
}

// OpenAPIDocument describes the API, as JSON.
var OpenAPIDocument = sync.OnceValues(func() (jsontext.Value, error) {
	names, err := fs.Glob(openAPIFiles, "openapi/*.yaml")
	if err != nil {
		return nil, err
	}
	var document openAPIDocument
	for _, name := range names {
		source, err := openAPIFiles.ReadFile(name)
		if err == nil {
			_, err = decode.YAML(source, &document)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return json.Marshal(document, json.Deterministic(true))
})

// OpenAPI serves the description of the API.
func OpenAPI(c Call) error { return c.OK(OpenAPIDocument()) }
