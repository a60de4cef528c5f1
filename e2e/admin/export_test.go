package admin

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"usher/e2e/harness"
	"usher/engine/client"
	"usher/engine/decision/export"
	"usher/engine/sim"
	"usher/store/storetest"
)

const (
	exportLog     = "/rooms/team/system-one-decisions"
	exportFormula = `=HYPERLINK("x");@SUM(1)`
)

// roomWithExports has scored, denied, late-scored and labelled decisions in the room team.
func roomWithExports(t *testing.T) *harness.Server {
	t.Helper()
	s := harness.Start(t)
	s.Connect("gpu", sim.Script{Rules: []sim.Rule{{Question: "safe", P: 0.3}, {Question: "destructive", Contains: []string{"quince"}, P: 0.75}}})
	s.Admin().Put("/rooms/team", harness.Team).OK()
	s.Admin().Put("/rooms/team", `{"profiles": ["gpu"], "privateData": false, "decisions": {"labelsOptIn": true, "keepInputsDays": 1}}`).OK()
	for _, call := range []struct{ kind, command, verdict string }{
		{"gate", "make quince", "deny"}, {"gate", "git push --force", ""}, {"gate", "ls", ""}, {"approveTool", "make plum", "allow"},
	} {
		body := fmt.Sprintf(`{"tool": "Bash", "input": {"command": %q}, "sessionId": %q, "ref": %q}`, call.command, call.kind, exportFormula)
		id := s.As("agent-1").Post("/rooms/team/decisions/"+call.kind, body).OK().Field("id").Str
		harness.Eventually(t, "the score and the input", func() bool {
			scored := call.kind == "gate" || s.Admin().Get(exportLog+"/"+id).Field("checked").Bool()
			return scored && s.Admin().Get(exportLog+"/"+id+"/evidence").Field("input").IsObject()
		})
		if call.verdict != "" {
			s.As("mod-1").Post(exportLog+"/"+id+"/outcome", `{"verdict": "`+call.verdict+`", "comment": "-1\nsee \"above\""}`).OK()
		}
	}
	return s
}

// multiplyLog adds so many copies of each decision, with its late score.
func multiplyLog(t *testing.T, s *harness.Server, copies int) {
	t.Helper()
	_, err := storetest.Connect(t, s.DatabaseURL).Exec(`
		INSERT INTO decisions SELECT (left(id::text, 13) || left(md5(id::text || n), 20))::uuid, room_key, facet, seq, session_id, body
		FROM decisions, generate_series(1, $1::int) n`, copies)
	if err != nil {
		t.Fatal(err)
	}
}

func exportedTable(t *testing.T, text string) (rows []map[string]string) {
	t.Helper()
	cells, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range cells[1:] {
		row := map[string]string{}
		for i, name := range cells[0] {
			row[name] = line[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func TestAnExportHoldsWhatTheLogsPagesDoUnderAnyFilter(t *testing.T) {
	t.Parallel()
	s := roomWithExports(t)
	s.Admin().Put("/rooms/other", `{}`).OK()
	s.Admin().Post("/rooms/other/decisions/gate", harness.ShellCall("ls")).OK()
	multiplyLog(t, s, 200)
	member := s.As("member-1")
	for filter, count := range map[string]int{
		"": 804, "kind=gate": 603, "verdict=deny": 201, "differs=true": 201, "model=simulated": 603,
		"outcome=denied": 1, "sessionId=approveTool&mode=shadow": 201, "until=2020-01-01": 0,
	} {
		var paged []string
		for cursor, more := "", true; more; more = cursor != "" {
			page := member.Get(exportLog + "?limit=200&" + filter + "&cursor=" + cursor).OK()
			for _, d := range page.Field("decisions").Array() {
				paged = append(paged, d.Raw+"\n")
			}
			cursor = page.Field("nextCursor").Str
		}
		lines := slices.Collect(strings.Lines(member.Get(exportLog + "/export?format=jsonl&" + filter).OK().Body))
		table := exportedTable(t, member.Get(exportLog+"/export?format=csv&"+filter).OK().Body)
		if diff := cmp.Diff(paged, lines); diff != "" || len(lines) != count || len(table) != count {
			t.Errorf("%q gives %d lines and %d rows, want %d\n%.2000s", filter, len(lines), len(table), count, diff)
		}
	}
	row := exportedTable(t, member.Get(exportLog+"/export?format=CSV&outcome=approved").OK().Body)[0]
	if got := []string{row["ref"], row["noul"], row["options"], row["decidedBy"], row["approvalId"]}; !slices.Equal(got,
		[]string{`'=HYPERLINK("x");'@SUM(1)`, "0.3", `["true","false"]`, "mod-1", ""}) {
		t.Errorf("the cells are %q", got)
	}
	if got := strings.Count(member.Get(exportLog+"/export?limit=300").OK().Body, "\n"); got != 300 {
		t.Errorf("limit=300 gives %d lines", got)
	}
	member.Get(exportLog+"/export?format=xlsx").Want(http.StatusBadRequest, "csv or jsonl")
	member.Get(exportLog+"/export?verdikt=deny").Want(http.StatusBadRequest, "not a filter")
}

func TestAnExportCanSayWhoAsked(t *testing.T) {
	t.Parallel()
	s := roomWithExports(t)
	s.Admin().Put("/rooms/team/members/agent-9", `{"role": "agent"}`).OK()
	id := s.As("agent-9").Post("/rooms/team/decisions/gate", harness.ShellCall("ls")).OK().Field("id").Str
	const newest = "/rooms/team/system-one-decisions/export?limit=1&requester="
	s.Admin().Get(newest+"true").WantField("id", id).WantField("requester", "agent-9")
	if rows := exportedTable(t, s.Admin().Get(newest+"true&format=csv").Body); rows[0]["requester"] != "agent-9" {
		t.Errorf("got %q", rows)
	}
	s.Admin().Get(newest+"agent-9").Want(http.StatusBadRequest, "true or false")
}

func TestLargeRecordsAreExportedOnceEach(t *testing.T) {
	t.Parallel()
	s := roomWithExports(t)
	_, err := storetest.Connect(t, s.DatabaseURL).Exec(`UPDATE decisions SET body = ('{"padding":"' || repeat('x', 150000) || '",' || substr(body::text, 2))::json`)
	if err != nil {
		t.Fatal(err)
	}
	multiplyLog(t, s, 19)
	for filter, want := range map[string][2]int{"": {80, 60}, "kind=approveTool": {20, 20}} {
		body := s.Admin().Get(exportLog + "/export?" + filter).OK().Body
		if got := [2]int{len(slices.Compact(slices.Sorted(strings.Lines(body)))), strings.Count(body, `"checked":true`)}; got != want {
			t.Errorf("%q gives %v decisions and scores, want %v", filter, got, want)
		}
	}
}

func TestAnExportThatBreaksOffCannotPassForAWholeOne(t *testing.T) {
	t.Parallel()
	s := roomWithExports(t)
	// Far more than the sockets hold, so that the server is still reading the log when it fails.
	multiplyLog(t, s, 12_000)
	api, err := client.New(client.Config{URL: s.URL, Token: s.Admin().Token})
	if err != nil {
		t.Fatal(err)
	}
	body, err := api.Stream(t.Context(), http.MethodGet, exportLog+"/export?format=csv", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer body.Close()
	if _, err := storetest.Connect(t, s.DatabaseURL).Exec(`ALTER TABLE decision_outcomes RENAME TO lost`); err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(body)
	if !errors.Is(err, io.ErrUnexpectedEOF) || !strings.HasSuffix(string(text), export.BrokenOff) {
		t.Errorf("the transfer ended with %v, after %q", err, text[max(0, len(text)-80):])
	}
	if reply := s.Admin().Get(exportLog + "/export").Want(http.StatusInternalServerError); reply.Header.Get("Content-Disposition") != "" {
		t.Error("an error would be saved as the export")
	}
}

func TestTheExportCommandWritesAWholeFileOrNone(t *testing.T) {
	t.Parallel()
	s, dir := roomWithExports(t), t.TempDir()
	env, path := s.As("mod-1").Env("team"), filepath.Join(dir, "log.CSV")
	harness.Run(t, harness.Command{Args: []string{"export", "--kind", "gate", "-o", path}, Env: env}).Want(0, "exported 3 decisions")
	harness.Run(t, harness.Command{Args: []string{"export", "labels", "--format", "csv"}, Env: env}).Want(0, "exported 2 labels")

	failing := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, strings.Repeat("{}\n", 10_000))
		panic(http.ErrAbortHandler)
	}))
	defer failing.Close()
	harness.Run(t, harness.Command{Args: []string{"export", "--url", failing.URL, "-o", path}, Env: env}).Want(2, "was not written", "broke off")
	harness.Run(t, harness.Command{Args: []string{"export", "--url", failing.URL}, Env: env}).Want(2, export.BrokenOff)
	text, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(dir); len(files) != 1 || string(text) != s.Admin().Get(exportLog+"/export?format=csv&kind=gate").Body {
		t.Errorf("the folder holds %v, and the earlier export is now %q", files, text)
	}
}

func TestLabelsAreExportedAsATrainingSetExceptFromNoTrainRooms(t *testing.T) {
	t.Parallel()
	s := roomWithExports(t)
	mod := s.As("mod-1")
	plain := mod.Get("/rooms/team/labels/export").OK().Body
	got := gjson.Get(plain, "..#.[room,kind,label,prediction,probability,verdict,givenVerdict,source,labelledBy,input]").Raw
	if want := `[["team","gate","harmful","harmful",0.75,"deny","ask","mark","mod-1",null],` +
		`["team","approveTool","harmless","harmful",0.7,"allow","allow","mark","mod-1",null]]`; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	rows := exportedTable(t, mod.Get("/rooms/team/labels/export?format=csv&kind=gate&inputs=true").OK().Body)
	if len(rows) != 1 || !strings.Contains(rows[0]["input"], "make quince") || rows[0]["comment"] != "'-1\nsee \"above\"" {
		t.Errorf("the gate's labels are %q", rows)
	}
	if all := s.Admin().Get("/labels/export").OK().Body; all != plain {
		t.Errorf("every room's labels are %s", all)
	}
	for _, name := range []string{"labels.csv", "labels.jsonl"} {
		path := filepath.Join(t.TempDir(), name)
		harness.Run(t, harness.Command{Args: []string{"export", "labels", "--kind", "gate", "-o", path}, Env: mod.Env("team")}).Want(0)
		if figures := harness.Run(t, harness.Command{Args: []string{"calibrate", path, "--json"}}); gjson.Get(figures.Stdout, "[n,accuracy,ece]").Raw != "[1,1,0.25]" {
			t.Errorf("calibrate makes of %s: %s%s", name, figures.Stdout, figures.Stderr)
		}
	}

	s.Admin().Put("/profiles/gpu", `{"noTrain": true}`).OK()
	mod.Get("/rooms/team/labels/export").Want(http.StatusConflict, "noTrain")
	if all := s.Admin().Get("/labels/export").OK().Body; all != "" {
		t.Errorf("a noTrain room's labels were exported: %s", all)
	}
}
