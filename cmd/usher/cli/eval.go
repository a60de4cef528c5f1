package cli

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"usher/engine/client"
	"usher/engine/pack/trial"
)

type evalCommand struct {
	Pack     string   `arg:"" help:"A pack's name, NAME@VERSION, or a .yaml file that need not be saved."`
	Profiles []string `name:"profile" help:"The profiles to compare. Default: all." placeholder:"NAME"`
	Min      float64  `help:"Exit 1 if a profile agrees on less than this share of the cases." default:"1" placeholder:"0..1"`
	output
	connection
}

func (e *evalCommand) Run(ctx context.Context) error {
	if !(e.Min >= 0 && e.Min <= 1) {
		return fmt.Errorf("--min takes a share from 0 to 1, not %v", e.Min)
	}
	server, err := e.connect()
	if err != nil {
		return err
	}
	order, err := e.order(ctx, server)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, trial.TimeLimit+time.Minute)
	defer cancel()
	var report trial.Report
	if err := server.Call(ctx, http.MethodPost, "/evals", order, &report); err != nil {
		return err
	}
	if e.JSON {
		err = printJSON(report)
	} else {
		err = printEval(&report)
	}
	switch {
	case err != nil:
		return err
	case slices.ContainsFunc(report.Profiles, func(s trial.Score) bool { return s.Unscored > 0 }):
		return exitAsk
	case slices.ContainsFunc(report.Profiles, func(s trial.Score) bool { return s.Agreement < e.Min }):
		return exitDeny
	}
	return nil
}

func (e *evalCommand) order(ctx context.Context, server *client.Client) (trial.Order, error) {
	order := trial.Order{Pack: e.Pack, Profiles: e.Profiles}
	if slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(filepath.Ext(e.Pack))) || filepath.Base(e.Pack) != e.Pack {
		parsed, err := readPack(e.Pack)
		if err != nil {
			return order, err
		}
		order.Pack, order.Source = "", string(parsed.Source())
	}
	if len(order.Profiles) > 0 {
		return order, nil
	}
	var all struct {
		Profiles []struct {
			Name string `json:"name"`
		} `json:"profiles"`
	}
	if err := server.Call(ctx, http.MethodGet, "/profiles", nil, &all); err != nil {
		return order, err
	}
	for _, profile := range all.Profiles {
		order.Profiles = append(order.Profiles, profile.Name)
	}
	if len(order.Profiles) == 0 {
		return order, errors.New("the server has no model to test; connect one under Connections → LLMs")
	}
	return order, nil
}

func printEval(report *trial.Report) error {
	for _, row := range report.Cases {
		for i, answer := range row.Answers {
			if answer.Standing != trial.Agreed && answer.Standing != trial.Unscored {
				fmt.Printf("%s: %s: expected %s, got %s\n", report.Profiles[i].Profile, row.Name, row.Expected(), red.on(row.Got(answer)))
			}
		}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprint(table, "\n", report.Pack)
	for _, score := range report.Profiles {
		fmt.Fprint(table, "\t", score.Profile)
	}
	for _, measure := range report.Measures() {
		fmt.Fprint(table, "\n", measure.Name, "\t", strings.Join(measure.Values, "\t"))
	}
	fmt.Fprintln(table)
	if err := table.Flush(); err != nil {
		return err
	}
	for i, score := range report.Profiles {
		if first := slices.IndexFunc(report.Cases, func(r trial.Row) bool { return r.Answers[i].Standing == trial.Unscored }); first >= 0 {
			warn("%s left %d unscored. %s", score.Profile, score.Unscored, report.Cases[first].Answers[i].Why)
		}
		if score.Simulated {
			warn("%s is simulated, so its figures say nothing about any model", score.Profile)
		}
	}
	return nil
}
