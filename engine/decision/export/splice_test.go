package export

import (
	"encoding/csv"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"
	"pgregory.net/rapid"

	"usher/engine/decision"
	"usher/engine/systemone"
)

// awkward is text made of what a scanner of JSON or a reader of CSV could trip on.
func awkward() *rapid.Generator[string] {
	pieces := rapid.SampledFrom([]string{
		`"`, `\`, `\\`, "{", "}", "[", "]", ",", ":", ";", " ", "\t", "\n", "\r", "\x01", "\u00a0", "\u200b", "\u2028",
		"=", "+", "-", "@", "＝", "é", "<", "null", "kind", "score", "1",
	})
	return rapid.Map(rapid.SliceOfN(pieces, 0, 5), func(parts []string) string { return strings.Join(parts, "") })
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func drawJSON(t *rapid.T) jsontext.Value {
	text := string(systemone.Text(awkward().Draw(t, "text")))
	return jsontext.Value(rapid.SampledFrom([]string{"null", "0.5", text, "{}", `{"score": [{"kind": ` + text + `}], "answers": 1}`}).Draw(t, "json"))
}

func drawAnswer(t *rapid.T, name string) systemone.Answer {
	p := rapid.Float64Range(0, 1).Draw(t, "p")
	question := systemone.Question{Name: name, Type: rapid.SampledFrom([]systemone.Type{systemone.Noul, systemone.Choice, systemone.Score}).Draw(t, "type")}
	reported := systemone.Reported{Type: question.Type, Noul: &p, Confidence: rapid.Ptr(rapid.Float64Range(0, 1), true).Draw(t, "confidence")}
	for i, share := range rapid.Permutation([]float64{p, (1 - p) / 3, (1 - p) / 3 * 2}).Draw(t, "shares") {
		option := systemone.Option{Name: strconv.Itoa(i), Description: drawJSON(t)}
		if question.Type == systemone.Choice {
			option.Name += awkward().Draw(t, "option")
		}
		question.Options = append(question.Options, option)
		reported.Probabilities = append(reported.Probabilities, systemone.Probability{Option: option.Name, P: share})
	}
	answer, failure := question.Accept(reported)
	if failure != nil {
		t.Fatal(failure)
	}
	return answer
}

// everyField draws by reflection, so that a field that is added to the record is drawn too.
func everyField[T any]() *rapid.Generator[T] {
	names := rapid.SampledFrom([]string{"a", "b", `"c\`})
	return rapid.MakeCustom[T](rapid.MakeConfig{
		Types: map[reflect.Type]*rapid.Generator[any]{
			reflect.TypeFor[string]():         awkward().AsAny(),
			reflect.TypeFor[decision.Mode]():  rapid.Just(decision.Shadow).AsAny(),
			reflect.TypeFor[float64]():        rapid.Float64Range(0, 1e22).AsAny(),
			reflect.TypeFor[jsontext.Value](): rapid.OneOf(rapid.Just[jsontext.Value](nil), rapid.Custom(drawJSON)).AsAny(),
			reflect.TypeFor[time.Time]():      rapid.Map(rapid.Int64Range(0, 4e15), func(n int64) time.Time { return time.UnixMicro(n).UTC() }).AsAny(),
			reflect.TypeFor[uuid.UUID]():      rapid.Map(rapid.Int64Range(0, 4e12), idAt).AsAny(),
			reflect.TypeFor[decision.Pointer](): rapid.Custom(func(t *rapid.T) decision.Pointer {
				return decision.Pointer{Part: rapid.SampledFrom([]string{"", "0", "1"}).Draw(t, "part"), Question: names.Draw(t, "question")}
			}).AsAny(),
			reflect.TypeFor[systemone.Answers](): rapid.Custom(func(t *rapid.T) (answers systemone.Answers) {
				for _, name := range rapid.SliceOfNDistinct(names, 0, 3, rapid.ID).Draw(t, "names") {
					answers = append(answers, drawAnswer(t, name))
				}
				return answers
			}).AsAny(),
		},
		Fields: map[reflect.Type]map[string]*rapid.Generator[any]{
			reflect.TypeFor[decision.Trail](): {"Part": rapid.SampledFrom([]string{"", "0", "1"}).AsAny()},
		},
	})
}

func idAt(millis int64) uuid.UUID {
	id, bound := decision.NewID(), decision.FirstIDAt(time.UnixMilli(millis))
	copy(id[:6], bound[:])
	return id
}

// drawStored returns a stored decision, and its JSON as the log's pages give it.
func drawStored(t *rapid.T) (*Stored, string) {
	record := everyField[decision.Record]().Draw(t, "record")
	stored := &Stored{ID: record.ID, Record: must(json.Marshal(&record)), Human: record.Human}
	read := decision.Record{ID: record.ID, Human: record.Human}
	err := json.Unmarshal(stored.Record, &read)
	if record.Score == nil && err == nil && rapid.Bool().Draw(t, "late") {
		stored.LateScore = must(json.Marshal(everyField[decision.Score]().Draw(t, "score")))
		err = json.Unmarshal(stored.LateScore, &read.Score)
	}
	if err != nil {
		t.Fatal(err)
	}
	return stored, string(must(json.Marshal(read.Decision(), json.Deterministic(true))))
}

func TestASplicedLineIsExactlyTheRecordsDecision(t *testing.T) {
	var reused splicer
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			stored, want := drawStored(t)
			rows := must(newTable[decision.Decision](JSONL))
			if rows.add(reused.splice(stored)); string(rows.text) != want+"\n" {
				t.Fatalf("got  %swant %s", rows.text, want)
			}
		}
	})
}

func TestCSVKeepsTheTextAndRunsNoFormula(t *testing.T) {
	type row struct {
		Text string   `json:"text"`
		List []string `json:"list"`
		Null *int     `json:"null"`
	}
	formula := regexp.MustCompile(`(^|[;\t\r\n])[" \x01\x{a0}\x{200b}\x{2028}]*[-=+@＝]`)
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			text := awkward().Draw(t, "text")
			rows := must(newTable[row](CSV))
			_, values, err := split(&row{Text: text, List: []string{text}})
			if rows.add(values); err != nil {
				t.Fatal(err)
			}
			got := must(csv.NewReader(strings.NewReader(string(rows.text))).ReadAll())
			if len(got) != 2 || !slices.Equal(got[0], []string{"text", "list", "null"}) || slices.ContainsFunc(got[1], formula.MatchString) {
				t.Fatalf("%q became %q", text, got)
			}
			// Go's reader drops the CR of a CRLF.
			bare := strings.NewReplacer("'", "", "\r", "").Replace
			if list := string(must(json.Marshal([]string{text}))); bare(got[1][0]) != bare(text) || bare(got[1][1]) != list || got[1][2] != "" {
				t.Fatalf("%q became %q", text, got[1])
			}
			if harmless := !formula.MatchString(text) && strings.IndexAny(text, "\t\r") != 0; harmless && strings.Contains(got[1][0], "'") {
				t.Fatalf("%q needs no apostrophe, and became %q", text, got[1][0])
			}
		}
	})
}
