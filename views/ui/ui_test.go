package ui

import (
	"context"
	"io"
	"math"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/a-h/templ"
	"pgregory.net/rapid"
)

func draw(t *testing.T, ctx context.Context, component templ.Component) string {
	t.Helper()
	var html strings.Builder
	if err := component.Render(ctx, &html); err != nil {
		t.Fatal(err)
	}
	return html.String()
}

func form(action string, fields ...templ.Component) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		return Form(action).Render(templ.WithChildren(ctx, templ.Join(fields...)), w)
	})
}

func TestARejectedFormKeepsWhatWasTypedButNoPassword(t *testing.T) {
	ctx := WithSubmission(t.Context(), Submission{
		Action: "/a", Field: "name", Message: "Too long.",
		Values: url.Values{"name": {`<typed>`}, "key": {"hunter2"}},
	})
	fields := []templ.Component{Input(Field{Name: "name", Value: "saved"}), Input(Field{Name: "key", Type: "password"}), Switch(Field{Name: "on"}, true)}

	other := draw(t, ctx, form("/b", fields...))
	if !strings.Contains(other, `value="saved"`) || !strings.Contains(other, " checked") || strings.Contains(other, "Too long.") {
		t.Errorf("another form changed: %s", other)
	}
	posted := draw(t, ctx, templ.Join(form("/a", fields...), Unshown()))
	if !strings.Contains(posted, `value="&lt;typed&gt;"`) || !strings.Contains(posted, `aria-invalid="true"`) ||
		strings.Contains(posted, " checked") || strings.Contains(posted, "hunter2") || strings.Count(posted, "Too long.") != 1 {
		t.Errorf("the posted form came back as: %s", posted)
	}
}

func TestAMessageIsShownEvenWithoutItsFieldOrForm(t *testing.T) {
	for _, page := range []templ.Component{form("/a"), templ.Join(form("/b"), Unshown())} {
		ctx := WithSubmission(t.Context(), Submission{Action: "/a", Field: "gone", Message: "Too long."})
		if html := draw(t, ctx, page); !strings.Contains(html, "gone: Too long.") {
			t.Errorf("the message is lost: %s", html)
		}
	}
}

func TestFiguresAndNamesReadAsPeopleWriteThem(t *testing.T) {
	for _, tc := range [][2]string{
		{Count(1234567), "1,234,567"}, {Count(-123), "-123"}, {Count(999), "999"}, {Plural(1, "room"), "1 room"},
		{Percent(0), "0%"}, {Percent(0.0001), "<0.1%"}, {Percent(0.996), "99.6%"}, {Percent(0.99999), ">99.9%"}, {Percent(1), "100%"},
		{figure(0.549, []Threshold{{At: 0.55}}), "0.549"}, {figure(0.55, []Threshold{{At: 0.55}}), "0.55"},
		{Millis(0.4213), "0.42 ms"}, {Millis(2340), "2.3 s"},
		{Words("secret_exposure"), "Secret exposure"}, {Words("marginMin"), "Margin min"},
		{relative(-90 * time.Minute), "in 1 h"}, {relative(49 * time.Hour), "2 d ago"},
		{Path("rooms", "a/b?c"), "/console/rooms/a%2Fb%3Fc"},
		{WithQuery("/log?cursor=1&kind=gate", "cursor", "", "model", "a&b"), "/log?kind=gate&model=a%26b"},
	} {
		if tc[0] != tc[1] {
			t.Errorf("got %q, want %q", tc[0], tc[1])
		}
	}
}

func TestAChartsScaleHoldsItsTallestBar(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		low, high := rapid.IntRange(0, 1e9).Draw(t, "low"), rapid.IntRange(0, 1e9).Draw(t, "high")
		c := Chart{Slots: []string{"a", "b"}, Series: []Series{
			{Values: []float64{float64(low), math.NaN()}}, {Values: []float64{float64(high)}},
		}}.scaled(true)
		if sum := float64(low + high); c.Max < sum || c.Max > 2*max(sum, 1) || math.Mod(c.Max, 2) != 0 {
			t.Fatalf("the scale ends at %v", c.Max)
		}
	})
}

func TestDiffMarksOnlyChangedLines(t *testing.T) {
	html := draw(t, t.Context(), Diff("same\n--- old", "same\n<new>\n"))
	for _, want := range []string{">  same<", ">- --- old</del>", ">+ &lt;new&gt;</ins>"} {
		if !strings.Contains(html, want) {
			t.Errorf("no %q in %s", want, html)
		}
	}
}
