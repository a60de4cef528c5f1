package cli

import (
	"context"
	"strings"

	"usher/engine/check"
	"usher/engine/client"
)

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
