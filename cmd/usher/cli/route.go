package cli

import (
	"context"
	"strings"

	"usher/engine/check"
	"usher/engine/client"
	"usher/engine/systemone"
)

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
