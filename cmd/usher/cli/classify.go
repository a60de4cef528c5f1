package cli

import (
	"context"
	"errors"
	"path/filepath"

	"usher/engine/check"
	"usher/engine/client"
	"usher/engine/systemone"
)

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
