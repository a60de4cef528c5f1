package calibrate_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"usher/engine/calibrate"
)

func TestFilesAsPeopleSaveThemGiveTheSameRows(t *testing.T) {
	const clean = "label,prediction,probability\ntrue,true,0.97\nfalse,true,0.7\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	want := []calibrate.Row{
		{Point: calibrate.Point{Label: "true", Prediction: "true", Probability: 0.97}},
		{Point: calibrate.Point{Label: "false", Prediction: "true", Probability: 0.7}},
	}
	for _, file := range []string{
		clean, wide, strings.ReplaceAll(clean, "\n", "\r"),
		"\ufeffsep=;\r\nSpam \"check\", May;;\r\n;;\r\nLabel;Prediction;Probability\r\nTRUE;true;0,97\r\n;;\r\nFALSE;TRUE;0,7\r\n",
		"id, probability ,prediction,label,\n1,\"97,0 %\",True,true,\n2,70%, true ,false,\n3,0.6,true,,\n",
		"\ufeff{\"label\": true, \"prediction\": \"TRUE\", \"probability\": 0.97}\r\n\r\n{\"Label\": false, \"prediction\": true, \"probability\": \"7e-1\"}",
		`[{"label": "true", "prediction": "true", "probability": 0.97}, {"label": "false", "prediction": "true", "probability": 0.7}]`,
	} {
		got, _, err := calibrate.ReadFile(strings.NewReader(file))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q: %v\n%s", file, err, diff)
		}
	}
}

func TestAFileThatCannotBeReadNamesTheCause(t *testing.T) {
	const header = "Title\nlabel,prediction,probability\na,a,0.9\n"
	const row = `{"label": "a", "prediction": "a", "probability": 0.9}` + "\n"
	for _, test := range [][2]string{
		{"", "no header"},
		{"label,prediction,probability\n", "no row"},
		{header + "a,a,0,97\n", "line 4: it has more values"},
		{header + "a,a,97\n", `line 4: the probability "97"`},
		{header + "a,a,NaN\n", `line 4: the probability "NaN"`},
		{header + "Total\n", "line 4: it has fewer values"},
		{header + "\xe9,a,0.9\n", "line 4: the text is not UTF-8"},
		{row + `{"label": "a", "pre`, "line 2: this is not valid JSON"},
		{row + "]", "line 2: this is not valid JSON"},
		{"[" + row, "breaks off"},
		{"# May\n" + row, "above the JSON lines"},
		{row + `{"label": "a"}`, `line 2: there is no "prediction"`},
		{"label,label,prediction,probability\n", "appears twice"},
		{"label,prediction,probability\n1,true,0.9\n0,false,0.9\n", "no value in common"},
	} {
		if _, _, err := calibrate.ReadFile(strings.NewReader(test[0])); err == nil || !strings.Contains(err.Error(), test[1]) {
			t.Errorf("%q: got %v, want %q", test[0], err, test[1])
		}
	}
}
