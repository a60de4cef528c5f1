package manual

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"usher/e2e/harness"
	"usher/engine/pack"
	"usher/engine/systemone/provider"
)

// A setting is defined by the row that names it under its sort's column title. usher.yaml has a room's decisions and no key of its own.
func TestEachSettingIsDefinedOnce(t *testing.T) {
	t.Parallel()
	schemas := openAPI(t).Get("components.schemas")
	var limits []string
	for field := range reflect.TypeFor[provider.Limits]().Fields() {
		limits = append(limits, strings.Split(field.Tag.Get("json"), ",")[0])
	}
	rows := rowsOf(readManual(t)...)
	for title, actual := range map[string][]string{
		"Server flag":   without(flagsIn(help(t, "serve")), "--help", "--version"),
		"Variable":      variablesInCode(t),
		"Room field":    without(fieldsOf(schemas.Get("Room")), "id", "version"),
		"Kind setting":  fieldsOf(schemas.Get("KindSettings")),
		"Profile field": fieldsOf(schemas.Get("Profile")),
		"Profile limit": limits,
		"Webhook field": fieldsOf(schemas.Get("Webhook")),
	} {
		var listed []string
		for _, row := range rows {
			if slices.Contains(row.titles, title) {
				listed = append(listed, codeSpans(row.cell(title))...)
			} else if name := strings.Trim(row.cells[0], "`"); slices.Contains(actual, name) && strings.ContainsAny(name, "-_.") {
				listed = append(listed, name) // Such a name is a setting under any title.
			}
		}
		wantEachOnce(t, strings.ToLower(title), actual, listed)
	}
}

func without(names []string, left ...string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(left, name) })
}

// fieldsOf returns the dotted paths of what a PUT can set.
func fieldsOf(schema gjson.Result) (paths []string) {
	for name, field := range schema.Get("properties").Map() {
		inner := fieldsOf(field)
		for _, path := range inner {
			paths = append(paths, name+"."+path)
		}
		if inner == nil && !strings.Contains(field.Get("description").Str, "PUT ignores") {
			paths = append(paths, name)
		}
	}
	return paths
}

// variablesInCode takes each string of the product that is spelt like a variable for one. A prefix ends in *.
func variablesInCode(t *testing.T) []string {
	found := map[string]bool{}
	for _, folder := range []string{"cmd", "engine", "handlers", "store", "web"} {
		must(t, fs.WalkDir(os.DirFS(root), folder, func(path string, _ fs.DirEntry, err error) error {
			if path == "engine/shell" || path == "store/storetest" { // The variables of judged commands, and of tests.
				return fs.SkipDir
			}
			if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
				for _, name := range captures(`"([A-Z][A-Z0-9]*(?:_[A-Z0-9]*)+)"`, readFile(t, path)) {
					if strings.HasSuffix(name, "_") {
						name += "*"
					}
					found[name] = true
				}
			}
			return err
		}))
	}
	return without(slices.Collect(maps.Keys(found)), provider.AccountPlaceholder, "PG_VERSION")
}

func TestKindsHaveTheDefaultsAndOptionsThatTheManualGives(t *testing.T) {
	t.Parallel()
	admin := harness.Start(t).Admin()
	admin.Put("/rooms/ops", `{}`).OK()
	modes := admin.Get("/rooms/ops/status").OK().Field("modes").Map()
	defaults := map[string][]string{}
	for _, version := range admin.Get("/packs").OK().Field("packs").Array() {
		parsed, kind := pack.MustParse([]byte(admin.Get("/packs/"+version.Get("name").Str).OK().Body)), version.Get("kind").Str
		for name, value := range parsed.Defaults() {
			defaults[kind] = append(defaults[kind], fmt.Sprintf("`%s` %.2f", name, value))
		}
	}
	samples := map[string]string{"boolean": "true", "integer": "5", "string": `"release"`, "array": "[]"}
	options := openAPI(t).Get("components.schemas.KindSettings.properties")

	var listed []string
	for _, row := range rowsOf(readPage(t, "docs/settings.md")) {
		for _, kind := range codeSpans(row.cell("Kind")) {
			listed = append(listed, kind)
			if mode := row.cell("Default mode"); mode != modes[kind].Str {
				t.Errorf("%s starts in %s, not %s", kind, modes[kind], mode)
			}
			shown := captures("(`\\w+` [\\d.]+)", row.cell("Default thresholds"))
			if !slices.Equal(slices.Sorted(slices.Values(shown)), slices.Sorted(slices.Values(defaults[kind]))) {
				t.Errorf("%s has the thresholds %v, not %v", kind, defaults[kind], shown)
			}
		}
		for _, kind := range codeSpans(row.cell("Of")) {
			for _, option := range codeSpans(row.cell("Kind setting")) {
				admin.Put("/rooms/"+option, fmt.Sprintf(`{"decisions": {%q: {%q: %s}}}`, kind, option, samples[options.Get(option+".type").Str])).OK()
			}
		}
	}
	wantEachOnce(t, "kind", slices.Collect(maps.Keys(modes)), listed)
}

func TestARoomBeatsTheEnvironmentWhichBeatsTheFile(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "usher.yaml")
	asWindowsSavesIt := "\uFEFF" + strings.ReplaceAll(readPage(t, "docs/settings.md").blocks[0].text, "\n", "\r\n")
	if err := os.WriteFile(file, []byte(asWindowsSavesIt), 0o600); err != nil {
		t.Fatal(err)
	}
	admin := harness.StartWith(t, harness.Options{
		Args: []string{"--config", file}, Env: []string{"ROOM_ROUTE_MODE=warn", "ROOM_SUMMON_MODE=warn", "ROOM_DECISION_MARGIN_MIN=0.3"},
	}).Admin()
	say := func(text string) harness.Reply {
		return admin.Post("/rooms/chat/messages", `{"text": "`+text+`", "author": {"id": "u", "kind": "user"}}`)
	}
	const modes = "decisions.[autoSummon.mode,routeModel.mode,notifyTriage.mode]"
	admin.Put("/rooms/chat", `{"decisions": {"autoSummon": {"mode": "off"}}}`).OK()
	say("sev1").WantField(modes, `["off","warn","enforce"]`).WantField("decisions.notifyTriage.result.priority", "10")
	admin.Put("/rooms/chat", `{"decisions": {"autoSummon": null}}`).OK()
	say("hi").WantField(modes, `["warn","warn","enforce"]`)
}
