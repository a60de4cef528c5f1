package manual

import (
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"usher/e2e/harness"
	"usher/engine/text/decode"
)

// loaders hand each block that is no shell script to the part of the product that reads such text.
var loaders = []struct {
	language, pattern string
	load              func(r *reader, text string)
}{
	{"go", ``, (*reader).compile},
	{"yaml", `^name:`, (*reader).tryPack},
	{"yaml", `^decisions:`, (*reader).serveWithConfig},
	{"yaml", `^scrape_configs:`, (*reader).scrape},
	{"json", `"mcpServers"`, (*reader).listMCPTools},
	{"json", `"approval\.requested"`, (*reader).awaitWebhook},
	{"ini", `ExecStart=`, (*reader).checkUnit},
	{"", `^\[\w+\]\n`, (*reader).findInRuleFamilies},
	{"", `[→│]`, func(*reader, string) {}}, // A diagram.
}

func (r *reader) write(name, text string) string {
	return filepath.Join(harness.WriteFiles(r.t, r.home, map[string]string{name: text}), name)
}

// compile builds the block as a package of this module, without writing to the checkout.
func (r *reader) compile(text string) {
	if !strings.HasPrefix(text, "package ") {
		if r.goFile == "" {
			r.t.Fatal("a fragment of Go needs a goFile in its page's fixture")
		}
		text = fmt.Sprintf(r.goFile, text)
	}
	overlay := map[string]map[string]string{"Replace": {"e2e/manual/example/example.go": r.write("example.go", text)}}
	r.goBuild("-overlay", r.write("overlay.json", harness.JSON(overlay)), "-o", filepath.Join(r.t.TempDir(), "example"), "./e2e/manual/example")
}

// tryPack leaves the pack as NAME.yaml, and expects each of its cases to pass.
func (r *reader) tryPack(text string) {
	r.run("usher eval "+r.write(captures(`^name: (\S+)`, text)[0]+".yaml", text), nil)
}

func (r *reader) serveWithConfig(text string) {
	r.run("usher serve --config "+r.write("usher.yaml", text), nil)
}

// scrape does what Prometheus would with this configuration.
func (r *reader) scrape(text string) {
	var config struct {
		Jobs []struct {
			Name          string `json:"job_name"`
			Authorization struct {
				File string `json:"credentials_file"`
			} `json:"authorization"`
			Static []struct {
				Targets []string `json:"targets"`
			} `json:"static_configs"`
		} `json:"scrape_configs"`
	}
	_, err := decode.YAML([]byte(text), &config)
	must(r.t, err)
	job := config.Jobs[0]
	r.run(r.localise(fmt.Sprintf(`curl http://%s/metrics -H "Authorization: Bearer $(cat %s)"`, job.Static[0].Targets[0], job.Authorization.File)),
		&block{language: "text", text: "usher_build_info\n"})
}

// listMCPTools starts the server as a client would, and holds its tools against their table.
func (r *reader) listMCPTools(text string) {
	entry := gjson.Get(text, "mcpServers.usher")
	command := exec.Command(filepath.Join(filepath.Dir(harness.Binary(r.t)), filepath.Base(entry.Get("command").Str)), harness.Decode[[]string](r.t, entry.Get("args").Raw)...)
	command.Env = r.env
	session, err := mcp.NewClient(&mcp.Implementation{Name: "manual"}, nil).Connect(r.t.Context(), &mcp.CommandTransport{Command: command}, nil)
	must(r.t, err)
	defer session.Close()
	var offered, listed []string
	for tool, err := range session.Tools(r.t.Context(), nil) {
		must(r.t, err)
		offered = append(offered, tool.Name)
	}
	for _, row := range rowsOf(readPage(r.t, "docs/mcp.md")) {
		listed = append(listed, codeSpans(row.cell("Tool"))...)
	}
	wantEachOnce(r.t, "MCP tool", offered, listed)
}

func (r *reader) receiveWebhook(_ http.ResponseWriter, request *http.Request) {
	if body, err := io.ReadAll(request.Body); err == nil && gjson.GetBytes(body, "type").Str == "approval.requested" {
		r.webhooks <- string(body)
	}
}

// awaitWebhook opens an approval, which the receiver that the page added must hear of.
func (r *reader) awaitWebhook(text string) {
	r.server.Admin().Put("/rooms/ops", harness.Team).OK()
	r.server.As("agent-1").Post("/rooms/ops/decisions/approveTool", harness.ShellCall("git reset --hard")).OK()
	harness.Eventually(r.t, "the webhook", func() bool { return len(r.webhooks) > 0 })
	// The page's own address stands for the server's public one.
	shown := block{language: "json", text: strings.ReplaceAll(text, r.elsewhere, r.server.URL)}
	if received := <-r.webhooks; !agrees(shown, received) {
		r.t.Errorf("the page shows\n%sand the receiver got\n%s", shown.text, received)
	}
}

// checkUnit parses the command of a systemd unit, which cannot be started here.
func (r *reader) checkUnit(text string) {
	checkUsher(r.t, strings.Fields(captures(`ExecStart=(.*)`, text)[0])[1:])
}

// findInRuleFamilies expects an excerpt of a file that the static rules are built from.
func (r *reader) findInRuleFamilies(text string) {
	paths, err := filepath.Glob(root + "/engine/shell/table/families/*.rules")
	must(r.t, err)
	if !slices.ContainsFunc(paths, func(path string) bool {
		return agrees(block{text: text}, readFile(r.t, strings.TrimPrefix(path, root)))
	}) {
		r.t.Error("no family of rules has these lines")
	}
}

func wantEachOnce(t *testing.T, what string, actual, listed []string) {
	t.Helper()
	if len(actual) == 0 {
		t.Errorf("the product has no %s", what)
	}
	times := map[string]int{}
	for _, name := range listed {
		if times[name]++; !slices.Contains(actual, name) {
			t.Errorf("the manual lists the %s %s, which does not exist", what, name)
		}
	}
	for _, name := range actual {
		if times[name] != 1 {
			t.Errorf("the manual's tables list the %s %s %d times, want once", what, name, times[name])
		}
	}
}
