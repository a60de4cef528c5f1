package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"usher/cmd/usher/server"
	"usher/engine/client"
	"usher/engine/client/guard"
	"usher/engine/decision"
	"usher/engine/gate/resultcheck"
	"usher/engine/hook"
)

type hookCommand struct {
	Action string `arg:"" optional:"" help:"install or uninstall. With neither, answer one event from standard input."`
	Named  string `arg:"" optional:"" name:"client" help:"The same as --client."`
	Client string `help:"The coding agent: claude, codex, gemini or cursor. Without it, Usher's own contract applies." placeholder:"NAME"`
	Static bool   `help:"Apply the static rules alone. Needs no server, and records nothing."`
	Verify bool   `help:"Also hold each finished answer against the turn's tool results, which are kept on this machine until then."`

	Timeout time.Duration `help:"Answer within this time. Keep it below the host's timeout." default:"25s" group:"Answering:"`
	Login   string        `help:"The file with the agent's token, as install writes it." placeholder:"FILE" group:"Answering:"`
	Event   string        `help:"The event that install registered this command for." hidden:""`

	Project bool   `help:"Use the settings of the project in this directory, not the user's." group:"Installing:"`
	URL     string `help:"The server. Default: USHER_URL, then the saved login." placeholder:"URL" group:"Installing:"`
	Room    string `help:"The room. Default: USHER_ROOM, then the saved login." placeholder:"ID" group:"Installing:"`
}

func (*hookCommand) Help() string {
	return `A hook puts the gate before every tool call of a coding agent, and checks every result.

    usher hook install --client claude
    echo '{"event": "pre_tool", "tool_name": "Bash", "tool_input": {"command": "ls"}}' | usher hook --static`
}

func (h *hookCommand) Run(ctx context.Context) error {
	h.Client = cmp.Or(h.Client, h.Named)
	host, err := hook.Find(h.Client)
	switch {
	case err != nil:
		return err
	case h.Verify && h.Static:
		return errors.New("verifying answers needs a model; drop --static or --verify")
	case h.Action == "" && (h.URL != "" || h.Room != "" || h.Project):
		return errors.New("--url, --room and --project go with `usher hook install`; to answer an event, set USHER_URL and USHER_ROOM")
	case h.Action == "":
		return h.answer(ctx, host)
	case h.Action != "install" && h.Action != "uninstall":
		return fmt.Errorf("there is no action %q: use install or uninstall", h.Action)
	case h.Client == "":
		return errors.New("name the coding agent with --client claude, codex, gemini or cursor")
	}
	site, err := siteOf(host, h.Project)
	if err != nil {
		return err
	}
	if site.Verify = h.Verify; h.Action == "install" {
		return h.install(ctx, site)
	}
	return uninstall(ctx, site)
}

func (h *hookCommand) answer(ctx context.Context, host *hook.Host) error {
	reply := hook.Hook{Host: host, Event: h.Event, Static: h.Static, Verify: h.Verify, LoginFile: h.Login, Timeout: h.Timeout}.Run(ctx, os.Stdin)
	if _, err := os.Stdout.Write(reply.Output); err != nil || h.Client != "" {
		return err // A host reads the answer only after exit code 0.
	}
	return exitForHook(reply.Decision)
}

func exitForHook(d *decision.Decision) exitCode {
	switch {
	case d.Kind != resultcheck.Name:
		return exitFor(d.Verdict)
	case d.Verdict != resultcheck.Release:
		return exitDeny
	case guard.Pending(d):
		return exitAsk
	}
	return exitAllow
}

func (h *hookCommand) install(ctx context.Context, site hook.Site) error {
	installed, err := site.Install(ctx, client.Config{URL: h.URL, Room: h.Room}, h.Static)
	if err != nil {
		return err
	}
	fmt.Printf("Installed the hooks for %s in %s.\n", site.Host.Title, site.File)
	if installed.StaticBecause == "" {
		fmt.Printf("They ask %s as %s.\n", installed.Login.URL, describeLogin(installed.Login))
	} else {
		fmt.Printf("Protection is static-only, because %s.\n", installed.StaticBecause)
		fmt.Println("The static rules stop dangerous calls and blatant injections. No model is asked, no room's tool policy applies, and nothing is recorded.")
		fmt.Println("For those, log in to a room that has a model, or has its tool gate and result check set to off, and install again.")
	}
	warnUnrevoked(installed.Unrevoked)
	fmt.Println(site.Host.AfterInstall, "`usher health` checks that they fire.")
	return nil
}

func uninstall(ctx context.Context, site hook.Site) error {
	found, unrevoked, err := site.Uninstall(ctx)
	switch {
	case err != nil:
		return err
	case found:
		fmt.Printf("Removed Usher's hooks from %s.\n", site.File)
	default:
		fmt.Printf("%s has no hooks of Usher's.\n", site.File)
	}
	warnUnrevoked(unrevoked)
	return nil
}

func warnUnrevoked(room string) {
	if room != "" {
		warn("the hooks' earlier token is gone from this machine but could not be revoked: revoke it on the Agents page of room %s", room)
	}
}

func siteOf(host *hook.Host, project bool) (hook.Site, error) {
	binary, _, err := server.Program()
	if err != nil {
		return hook.Site{}, err
	}
	return host.Site(binary, project)
}
