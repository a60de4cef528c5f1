package api

import (
	"embed"
	"fmt"
	"io/fs"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/decode"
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

var openAPI = sync.OnceValues(func() (*openAPIDocument, error) {
	document := new(openAPIDocument)
	return document, fs.WalkDir(openAPIFiles, "openapi", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		source, err := openAPIFiles.ReadFile(name)
		if err == nil {
			_, err = decode.YAML(source, document)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	})
})

// OpenAPI returns the description of the API.
func OpenAPI(c Call) error { return c.OK(openAPI()) }
