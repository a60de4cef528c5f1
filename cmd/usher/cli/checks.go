package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/check"
	"usher/engine/check/scan"
	"usher/engine/client"
	"usher/engine/systemone"
	"usher/engine/text/decode"
)

// readFile reads a file, or standard input for - or no name.
func readFile(name string) ([]byte, error) {
	if name == "" || name == "-" {
		return readInput(os.Stdin)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readInput(file)
}

func readText(name string) (string, error) {
	content, err := readFile(name)
	if err != nil {
		return "", err
	}
	text, ok := scan.Text(content)
	if !ok {
		return "", fmt.Errorf("%s is not text; pass a picture with --image, or a sound with --audio", cmp.Or(name, "the input"))
	}
	return text, nil
}

// attachments is embedded by the commands that take media.
type attachments struct {
	Image []string `help:"An image file. Repeat it for more." placeholder:"FILE" sep:"none"`
	Audio string   `help:"A short sound file. Not together with images." placeholder:"FILE"`
}

func (a attachments) given() bool { return len(a.Image) > 0 || a.Audio != "" }

func (a attachments) read() (attached client.Attached, err error) {
	for _, name := range slices.Concat(a.Image, []string{a.Audio}) {
		if name == "" {
			continue
		}
		if strings.Contains(name, "://") {
			return attached, errors.New("images and audio are sent inline, never as URLs; download the file and name it")
		}
		content, err := readFile(name)
		if err != nil {
			return attached, err
		}
		if media := systemone.NewMedia(content); len(attached.Images) < len(a.Image) {
			attached.Images = append(attached.Images, media)
		} else {
			attached.Audio = &media
		}
	}
	return attached, nil
}

// runCheck asks for a check and prints its decision.
func runCheck[Request any](ctx context.Context, c connection, o output, kind string, request Request) error {
	server, err := c.connect()
	if err != nil {
		return err
	}
	decided, err := server.Decide(ctx, kind, request)
	if err != nil {
		return err
	}
	if o.JSON {
		return o.report(decided)
	}
	fmt.Print(describe(decided), describeResult(decided.Result))
	return exitFor(decided.Verdict)
}

type classifyCommand struct {
	File  string `arg:"" optional:"" help:"The file to classify. Default: standard input."`
	State string `help:"The text itself, in place of a file." placeholder:"TEXT" aliases:"text"`
	Pack  string `help:"The pack of questions. Default: code, which looks for malicious behaviour." placeholder:"NAME"`
	attachments
	output
	connection
}

func (*classifyCommand) Help() string {
	return `It exits 0 for allow, 1 for deny, and 2 for ask or an incomplete result.

    usher classify setup.py
    usher classify --pack receipts --image till.png`
}

func (c *classifyCommand) Run(ctx context.Context) (err error) {
	request, text := client.ClassifyRequest{Pack: c.Pack}, c.State
	switch {
	case c.State != "" && c.File != "":
		return errors.New("give a file or --state, not both")
	case c.File != "" || c.State == "" && !c.given():
		if text, err = readText(c.File); err != nil {
			return err
		}
	}
	if text != "" {
		request.State = systemone.Text(text)
	}
	if c.File != "" && c.File != "-" {
		request.Path = filepath.ToSlash(c.File)
	}
	if request.Attached, err = c.read(); err != nil {
		return err
	}
	return runCheck(ctx, c.connection, c.output, check.Classify, request)
}

type routeCommand struct {
	Text        string   `arg:"" optional:"" help:"The request. Default: standard input."`
	Destination []string `help:"A destination. Repeat it for each. Default: local, reasoner and human." placeholder:"NAME[=DESCRIPTION]" sep:"none" short:"d"`
	attachments
	output
	connection
}

func (*routeCommand) Help() string {
	return `It exits 0 with a destination, and 2 if the request is incomplete, a close call or fits nowhere.

    usher route 'My card was charged twice' -d 'billing=Payments and refunds' -d 'support=Faults'
    usher route --audio voicemail.wav`
}

func (r *routeCommand) Run(ctx context.Context) (err error) {
	if r.Text == "-" || r.Text == "" && !r.given() {
		if r.Text, err = readText(""); err != nil {
			return err
		}
	}
	request := client.RouteRequest{State: systemone.Text(r.Text)}
	for _, destination := range r.Destination {
		name, description, _ := strings.Cut(destination, "=")
		request.Destinations = append(request.Destinations, client.Destination{Name: name, Description: description})
	}
	if request.Attached, err = r.read(); err != nil {
		return err
	}
	return runCheck(ctx, r.connection, r.output, check.Route, request)
}

type verifyCommand struct {
	Source []string `help:"A file to hold the claims against, or - for standard input. Repeat it for more." placeholder:"FILE" sep:"none" required:""`
	Claim  []string `help:"A claim. Repeat it for more." placeholder:"TEXT" sep:"none"`
	Answer string   `help:"A file with a finished answer to split into claims. Default without --claim: standard input." placeholder:"FILE"`
	output
	connection
}

func (*verifyCommand) Help() string {
	return `It exits 0 if every claim is supported, 1 if one is contradicted, and otherwise 2.

    usher verify --source contract.txt --claim 'Notice is 30 days'
    usher verify --source notes.md --source minutes.md < answer.md`
}

func (v *verifyCommand) Run(ctx context.Context) (err error) {
	sources := make([]string, len(v.Source))
	for i, name := range v.Source {
		if sources[i], err = readText(name); err != nil {
			return err
		}
	}
	request := client.VerifyRequest{Source: strings.Join(sources, "\n\n"), Claims: v.Claim}
	if v.Answer != "" || len(v.Claim) == 0 {
		if request.Answer, err = readText(v.Answer); err != nil {
			return err
		}
	}
	return runCheck(ctx, v.connection, v.output, check.Verify, request)
}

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
