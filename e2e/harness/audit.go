package harness

import (
	_ "embed"
	"os"
	"path/filepath"
	"sync"

	"github.com/playwright-community/playwright-go"
)

const (
	wideScreen = 1440
	// These are the least widths that still have two columns, and whole tables.
	laptopScreen = 1241
	tabletScreen = 641
	narrowScreen = 390
	screenHeight = 860
)

var axeSource = sync.OnceValues(func() ([]byte, error) {
	modules, err := NodeModules()
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(modules, "axe-core", "axe.min.js"))
})

// findProblems is a script that returns a line for each thing that is wrong with a page.
//
//go:embed audit.js
var findProblems string

type appearance struct {
	name    string
	width   int
	scheme  *playwright.ColorScheme
	withAxe bool
}

// Audit fails the test on anything that spills out of its box at four widths, and on a serious accessibility finding in a wide
// light window or a narrow dark one. If USHER_SCREENSHOTS names a folder, it saves NAME-wide-light.png and five more there.
func (p *Page) Audit(name string) {
	p.t.Helper()
	source, err := axeSource()
	p.Must(err)
	p.Must(p.WaitForLoadState())
	_, err = p.Evaluate("() => {" + string(source) + "\n}")
	p.Must(err)
	folder := os.Getenv("USHER_SCREENSHOTS")
	// The usual appearance comes last, so the test goes on in it.
	for _, look := range []appearance{
		{"narrow-dark", narrowScreen, playwright.ColorSchemeDark, true},
		{"narrow-light", narrowScreen, playwright.ColorSchemeLight, false},
		{"tablet-light", tabletScreen, playwright.ColorSchemeLight, false},
		{"laptop-light", laptopScreen, playwright.ColorSchemeLight, false},
		{"wide-dark", wideScreen, playwright.ColorSchemeDark, false},
		{"wide-light", wideScreen, playwright.ColorSchemeLight, true},
	} {
		p.Must(p.SetViewportSize(look.width, screenHeight))
		p.Must(p.EmulateMedia(playwright.PageEmulateMediaOptions{ColorScheme: look.scheme}))
		if folder != "" {
			p.screenshot(filepath.Join(folder, name+"-"+look.name+".png"))
		}
		problems, err := p.Evaluate(findProblems, look.withAxe)
		p.Must(err)
		if problems != "" {
			p.t.Errorf("%s, %s:\n%s", name, look.name, problems)
		}
	}
}

func (p *Page) screenshot(path string) {
	p.t.Helper()
	// Hiding the caret would inject a style, which the content security policy forbids.
	_, err := p.Screenshot(playwright.PageScreenshotOptions{Path: &path, FullPage: new(true), Caret: playwright.ScreenshotCaretInitial})
	p.Must(err)
}
