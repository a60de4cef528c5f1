package compare

import (
	"testing"

	"github.com/tidwall/gjson"
)

func TestComparisonsAreExactAndNeverGuess(t *testing.T) {
	subject := gjson.Parse(`{"rest": "11h", "hours": 11, "text": "1,5", "costs": [0.1, 0.2], "due": "2027-03-01T23:30:00-05:00", "site": "Leeds",
		"from": "22:00", "to": "06:00", "shifts": [{"start": "2027-03-02T07:00", "end": "2027-03-02T15:00"}, {"start": "2027-03-01 14:00", "end": "2027-03-01 22:00"}]}`)
	for rule, want := range map[string]Outcome{
		`"rest >= 10 hours"`:   Holds,
		`"rest < 10h 59min"`:   Fails,
		`"rest = PT660M"`:      Holds,
		`"rest > 10"`:          Unlike,
		`"hours > 9"`:          Holds,
		`"hours ≤ 10.99"`:      Fails,
		`"text < 2"`:           Unlike,
		`"absent < 2"`:         Missing,
		`"due <= 2027-03-01"`:  Holds,
		`"due < 23:00"`:        Fails,
		`"costs.* < 0.2"`:      Fails,
		`"shifts.*.pause > 1"`: Missing,
		`{"field": "due", "op": ">", "value": "2027-03-02T04:00:00Z"}`:                Holds,
		`{"field": "due", "op": ">", "value": "2027-03-02T04:00"}`:                    Unlike,
		`{"field": "hours", "unit": "hours", "min": "600 min", "max": 11}`:            Holds,
		`{"field": "costs.*", "sum": true, "max": 0.3}`:                               Holds,
		`{"field": "site", "operator": "neq", "value": "leeds"}`:                      Fails,
		`{"from": "from", "to": "to", "operator": "eq", "value": "8h"}`:               Holds,
		`{"from": "shifts.*.start", "to": "shifts.*.end", "sum": true, "max": "15h"}`: Fails,
		`{"gaps": "shifts", "min": "9h"}`:                                             Holds,
		`{"gaps": "shifts", "min": "11h"}`:                                            Fails,
		`{"gaps": "absent", "min": "11h"}`:                                            Missing,
	} {
		c, err := Read(gjson.Parse(rule))
		if err != nil || c == nil {
			t.Fatalf("%s is no comparison: %v", rule, err)
		}
		if got := c.Apply(subject); got != want {
			t.Errorf("%s: %s, not %s", rule, got, want)
		}
	}
}

func TestBoundsInWordsAreToldFromOtherFigures(t *testing.T) {
	for text, want := range map[string]bool{
		`"At least 10 hours of rest"`: true, `"Costs no more than $500"`: true, `"A 10-hour minimum applies"`: true, `"Aged 18 or over"`: true,
		`"Done before 5 May"`: true, `"Total price < €40"`: true, `{"maxCost": 500}`: true, `"10h"`: true,
		`"Uses meeting room 4"`: false, `"Holds ISO 9001"`: false, `"Arrives before lunch"`: false, `{"id": 3, "text": "Is indoors"}`: false,
	} {
		if BoundsInWords(gjson.Parse(text)) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}
