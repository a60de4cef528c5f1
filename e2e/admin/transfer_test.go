package admin

import (
	"os"
	"strings"
	"testing"

	"github.com/playwright-community/playwright-go"

	"usher/e2e/harness"
)

func downloadedBy(p *harness.Page, control playwright.Locator) string {
	download, err := p.ExpectDownload(func() error { return control.Click() })
	p.Must(err)
	path, err := download.Path()
	p.Must(err)
	text, err := os.ReadFile(path)
	p.Must(err)
	return string(text)
}

func TestTheLogsExportButtonKeepsItsFilters(t *testing.T) {
	t.Parallel()
	s := roomWithExports(t)
	p := s.SetUpOwner(s.NewPage())
	p.Visit("/console/rooms/team/decisions?kind=gate&limit=1")
	p.Submit("Export")
	p.Audit("export-dialog")
	if rows := exportedTable(t, downloadedBy(p, p.Button("Decisions as CSV"))); len(rows) != 3 {
		t.Errorf("the gate's decisions are %q", rows)
	}
	p.Must(p.Field("Include the inputs that are still kept").Check())
	if lines := downloadedBy(p, p.Button("Labels as JSON lines")); strings.Count(lines, "\n") != 1 || !strings.Contains(lines, "make quince") {
		t.Errorf("the gate's labels are %s", lines)
	}
}

func TestSettingsAreReviewedAndImportedInTheConsole(t *testing.T) {
	t.Parallel()
	s, _ := configuredServer(t)
	p := s.SetUpOwner(s.NewPage())
	p.Follow("Settings")
	p.Follow("Import and export")
	p.Audit("transfer")
	file := downloadedBy(p, p.Link("Download settings"))
	review := func(text string) {
		p.Must(p.Field("Settings file").SetInputFiles([]playwright.InputFile{{Name: "settings.json", MimeType: "application/json", Buffer: []byte(text)}}))
		p.Submit("Review changes")
	}
	review(strings.Replace(file, `"warn"`, `"loud"`, 1))
	p.See("rooms.team.decisions.gate.mode")
	review(strings.NewReplacer(`"warn"`, `"enforce"`, `"Hello"`, `"<b>Hi</b>"`, `"id": "bare"`, `"id": "annex"`).Replace(file))
	p.See("1 to add, 2 to change", "Tool gate › Mode", "warn → enforce", "<b>Hi</b>", "stays on the server")
	p.Audit("transfer-review")

	s.Admin().Put("/rooms/team", `{"name": "Renamed meanwhile"}`).OK()
	p.Submit("Make 3 changes")
	p.See("changed since the preview", "Renamed meanwhile →")
	s.Admin().Get("/rooms/team").WantField("decisions.gate.mode", "warn")
	p.Submit("Make 3 changes")
	p.See("Made 3 changes")
	p.Visit("/console/rooms/team/history")
	p.See("owner-1 saved version")
	s.Admin().Get("/rooms/team").WantField("decisions.gate.mode", "enforce")
}
