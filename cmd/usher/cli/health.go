package cli

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"usher/engine/client"
	"usher/engine/hook"
	"usher/engine/systemone/endpoint"
)

type healthCommand struct {
	output
	connection
	Timeout time.Duration `help:"How long to wait for the server." default:"10s"`
}

func (*healthCommand) Help() string {
	return "Exits 0 if no check fails, and 2 otherwise. With no token it checks the server alone, which suits a container's health probe. " +
		"Each installed hook is run as its host would run it, on a test call that it must deny."
}

// healthCheck is one line of the report.
type healthCheck struct {
	Name   string       `json:"name"`
	Status healthStatus `json:"status"`
	Detail string       `json:"detail"`
}

type healthStatus string

const (
	healthOK      healthStatus = "ok"
	healthSkipped healthStatus = "skipped"
	healthWarning healthStatus = "warning"
	healthFailed  healthStatus = "failed"
)

// checked passes with the given detail, or fails with err's.
func checked(name, detail string, err error) healthCheck {
	if err != nil {
		return healthCheck{name, healthFailed, err.Error()}
	}
	return healthCheck{name, healthOK, detail}
}

func (h *healthCommand) Run(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, h.Timeout)
	defer cancel()
	report := struct {
		OK     bool          `json:"ok"`
		Checks []healthCheck `json:"checks"`
	}{OK: true}
	hooks, static := checkHooks(ctx)
	report.Checks = append(h.checkServer(ctx, static), hooks...)

	for _, check := range report.Checks {
		report.OK = report.OK && check.Status != healthFailed
		if !h.JSON {
			colour := map[healthStatus]ink{healthOK: green, healthSkipped: faint, healthWarning: yellow, healthFailed: red}[check.Status]
			fmt.Printf("%s %-9s %s\n", colour.on(fmt.Sprintf("%-8s", check.Status)), check.Name, check.Detail)
		}
	}
	if h.JSON {
		if err := printJSON(report); err != nil {
			return err
		}
	}
	if !report.OK {
		return exitAsk
	}
	return nil
}

// checkServer stops at the first failure, since each check needs the one before.
func (h *healthCommand) checkServer(ctx context.Context, static staticHooks) []healthCheck {
	config, err := client.Resolve(client.Config{URL: h.URL, Room: h.Room})
	if err != nil {
		return []healthCheck{checked("login", "", err)}
	}
	if static.all && config.URL == "" && config.Token == "" {
		return []healthCheck{{"server", healthSkipped, "none is set up, and the static hooks need none"}}
	}
	server, err := client.New(config)
	if err != nil {
		return []healthCheck{checked("login", "", err)}
	}
	err = server.Call(ctx, http.MethodGet, "/healthz", nil, nil)
	checks := []healthCheck{checked("server", server.Config().URL, err)}
	if err != nil {
		return checks
	}
	err = server.Call(ctx, http.MethodGet, "/readyz", nil, nil)
	checks = append(checks, checked("database", "ready", err))
	switch {
	case err != nil:
		return checks
	case config.Token == "":
		return append(checks, healthCheck{"login", healthSkipped, client.ErrNotLoggedIn.Error()})
	}
	status, err := checkAccess(ctx, server)
	if checks = append(checks, checked("login", describeLogin(config), err)); err != nil || config.Room == "" {
		return checks
	}
	if checks = append(checks, checkModels(status)...); len(static.clients) > 0 {
		checks = append(checks, static.bypass(config.Room, status))
	}
	return checks
}

// staticHooks are the installed hooks that call no server.
type staticHooks struct {
	clients []string
	all     bool
}

func (s staticHooks) bypass(room string, status client.RoomStatus) healthCheck {
	remedy := "Run `usher hook install --client " + s.clients[0] + "` again."
	if hook.LacksModel(status) {
		remedy = "Give the room a model, or set its tool gate and result check to off. " + remedy
	}
	return healthCheck{"hooks", healthWarning, "the hook for " + strings.Join(s.clients, " and ") + " does not use room " + room + ", its tool policy or its log. " + remedy}
}

// checkModels reports what the server's latest calls found. It makes none of its own, since a call may be billed.
func checkModels(status client.RoomStatus) (checks []healthCheck) {
	if len(status.Profiles) == 0 {
		return []healthCheck{{"model", healthSkipped, "the room has none"}}
	}
	for _, health := range status.Health {
		switch name := health.Profile; {
		case health.Trouble != "":
			checks = append(checks, healthCheck{"model", healthFailed, name + ": " + health.Trouble})
		case health.State == endpoint.StateUnused:
			checks = append(checks, healthCheck{"model", healthSkipped, name + " has not been called since the server started"})
		default:
			checks = append(checks, healthCheck{"model", healthOK, name + " answered its latest call"})
		}
	}
	return checks
}

// checkHooks probes the hooks in the user's settings and in this project's.
func checkHooks(ctx context.Context) (checks []healthCheck, static staticHooks) {
	static.all = true
	probed := map[string]bool{}
	for _, host := range hook.Hosts() {
		for _, project := range []bool{false, true} {
			site, err := siteOf(host, project)
			if err != nil || probed[site.File] {
				continue // With no home folder there are no settings.
			}
			probed[site.File] = true
			proof, err := site.Probe(ctx)
			if !errors.Is(err, hook.ErrNotInstalled) {
				checks = append(checks, checked(host.Name, describeProof(site, proof), err))
				if static.all = static.all && (proof.Static || err != nil); proof.Static && !slices.Contains(static.clients, host.Name) {
					static.clients = append(static.clients, host.Name)
				}
			}
		}
	}
	if len(checks) == 0 {
		return []healthCheck{{"hooks", healthSkipped, "none is installed: run `usher hook install --client claude`, or codex, gemini or cursor"}}, staticHooks{}
	}
	return checks, static
}

func describeProof(site hook.Site, proof hook.Proof) string {
	text := "the hook in " + site.File + " fired and denied a test call"
	if proof.Static {
		text += ", by static rules only"
	}
	if proof.LastSeen.IsZero() {
		return text + ". " + site.Host.Title + " has not called it yet. " + site.Host.AfterInstall
	}
	return text + ". " + site.Host.Title + " last called it at " + proof.LastSeen.Format(time.DateOnly+" 15:04 MST") + "."
}
