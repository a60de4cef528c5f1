package cli

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/check"
	"usher/engine/client"
	"usher/engine/systemone"
	"usher/engine/text/decode"
)

type checkCommand struct {
	Pack  string `arg:"" help:"The check: a pack of your own, or packet, candidates, leastWorst, employment, entitlement, screenAction or inspection."`
	File  string `arg:"" optional:"" help:"The request as a JSON object or a .yaml file. Any other text is the state. Default: standard input."`
	Input string `help:"The request itself, in place of a file." placeholder:"JSON"`
	attachments
	output
	connection
}

func (*checkCommand) Help() string {
	return `It exits 0 for allow, 1 for deny, and 2 for ask or an incomplete result.

    usher check candidates plans.yaml
    usher check inspection --image weld.jpg --input '{"defects": ["crack", "porosity"]}'`
}

func (c *checkCommand) Run(ctx context.Context) error {
	fields, err := c.fields()
	if err != nil {
		return err
	}
	attached, err := c.read()
	if err != nil {
		return err
	}
	request, err := json.Marshal(struct {
		client.Attached
		Fields jsontext.Value `json:",embed"`
	}{attached, fields})
	if err != nil {
		return errors.New("give images and audio in the request or with flags, not both")
	}
	if c.Pack == "code" {
		c.Pack = check.Classify
	}
	return runCheck(ctx, c.connection, c.output, c.Pack, jsontext.Value(request))
}

func (c *checkCommand) fields() (fields jsontext.Value, err error) {
	text := c.Input
	if text != "" && c.File != "" {
		return nil, errors.New("give a file or --input, not both")
	} else if text == "" {
		if text, err = readText(c.File); err != nil {
			return nil, err
		}
	}
	switch extension := strings.ToLower(filepath.Ext(c.File)); {
	case extension == ".yaml" || extension == ".yml":
		_, err = decode.YAML([]byte(text), &fields)
	case extension == ".json", strings.HasPrefix(strings.TrimSpace(text), "{"):
		err = decode.Request([]byte(text), &fields)
	default:
		fields = jsontext.Value(`{"state":` + string(systemone.Text(text)) + `}`)
	}
	if err == nil && fields.Kind() != '{' {
		err = errors.New("the request must be an object of the check's fields")
	}
	return fields, err
}
