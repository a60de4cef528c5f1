package harness

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/playwright-community/playwright-go"
)

const browserPatienceMs = 30_000

// sharedBrowser lives as long as the test binary: the driver closes Chromium when its input ends.
var sharedBrowser = sync.OnceValues(func() (playwright.Browser, error) {
	modules, err := NodeModules()
	if err != nil {
		return nil, err
	}
	chromium, err := findChromium()
	if err != nil {
		return nil, err
	}
	if err := os.Setenv("PLAYWRIGHT_NODEJS_PATH", "node"); err != nil {
		return nil, err
	}
	driver, err := playwright.Run(&playwright.RunOptions{DriverDirectory: filepath.Join(modules, "..", "playwright")})
	if err != nil {
		return nil, err
	}
	return driver.Chromium.Launch(playwright.BrowserTypeLaunchOptions{
		ExecutablePath: &chromium,
		// Only this machine resolves, so neither a page nor Chromium itself can reach out.
		Args: []string{"--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"},
	})
})

func findChromium() (string, error) {
	for _, name := range []string{os.Getenv("USHER_TEST_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("no Chromium found: install it, or name it in USHER_TEST_CHROMIUM")
}

// Page is a browser tab with cookies of its own. A script error or a breach of
// the content security policy, on any page that it visits, fails the test.
type Page struct {
	playwright.Page

	t      testing.TB
	server *Server
}

// NewPage opens a tab on this server's console.
func (s *Server) NewPage() *Page {
	s.t.Helper()
	return s.newPage(true)
}

// NewPageWithoutScripts opens a tab with JavaScript turned off. Audit does not work in it.
func (s *Server) NewPageWithoutScripts() *Page {
	s.t.Helper()
	return s.newPage(false)
}

func (s *Server) newPage(scripts bool) *Page {
	t := s.t
	t.Helper()
	browser, err := sharedBrowser()
	must(t, err)
	tab, err := browser.NewPage(playwright.BrowserNewPageOptions{
		JavaScriptEnabled: &scripts,
		Viewport:          &playwright.Size{Width: wideScreen, Height: screenHeight},
		ReducedMotion:     playwright.ReducedMotionReduce,
		Permissions:       []string{"clipboard-read", "clipboard-write"},
	})
	must(t, err)
	tab.SetDefaultTimeout(browserPatienceMs)

	var problems lockedBuffer
	report := func(problem string) { _, _ = problems.Write([]byte(problem + "\n")) }
	tab.OnPageError(func(err error) { report(err.Error()) })
	tab.OnConsole(func(message playwright.ConsoleMessage) {
		// Chromium also logs every 4xx reply, and a refused form is one. Policy breaches are logged as errors.
		if message.Type() == "error" && !strings.HasPrefix(message.Text(), "Failed to load resource") && !strings.HasPrefix(message.Text(), "Response Status Error Code") {
			report(message.Text())
		}
	})
	tab.OnResponse(func(response playwright.Response) {
		if response.Status() >= 400 && strings.Contains(response.URL(), "/static/") {
			report("missing file " + response.URL())
		}
	})
	t.Cleanup(func() {
		if text := problems.String(); text != "" {
			t.Errorf("the browser reported:\n%s", text)
		}
		if t.Failed() {
			text, _ := tab.Locator("body").InnerText()
			t.Logf("the browser was at %s:\n%s", tab.URL(), text)
		}
		_ = tab.Close()
	})
	return &Page{Page: tab, t: t, server: s}
}

// Must ends the test on an error of a direct playwright call.
func (p *Page) Must(err error) {
	p.t.Helper()
	must(p.t, err)
}

// Visit loads a path on the server, or a whole URL, and returns the status.
func (p *Page) Visit(address string) int {
	p.t.Helper()
	if strings.HasPrefix(address, "/") {
		address = p.server.URL + address
	}
	response, err := p.Goto(address)
	p.Must(err)
	return response.Status()
}

// Field is the form control with exactly this label.
func (p *Page) Field(label string) playwright.Locator {
	return p.GetByLabel(label, playwright.PageGetByLabelOptions{Exact: new(true)})
}

// Button is the button with exactly this name.
func (p *Page) Button(name string) playwright.Locator {
	return p.GetByRole(*playwright.AriaRoleButton, playwright.PageGetByRoleOptions{Name: name, Exact: new(true)})
}

// Link is the first link with exactly this name.
func (p *Page) Link(name string) playwright.Locator {
	return p.GetByRole(*playwright.AriaRoleLink, playwright.PageGetByRoleOptions{Name: name, Exact: new(true)}).First()
}

// Enter types a value into the field with this label.
func (p *Page) Enter(label, value string) {
	p.t.Helper()
	p.Must(p.Field(label).Fill(value))
}

// Choose picks an option, by its value or its text, in the list with this label.
func (p *Page) Choose(label, option string) {
	p.t.Helper()
	_, err := p.Field(label).SelectOption(playwright.SelectOptionValues{ValuesOrLabels: &[]string{option}})
	p.Must(err)
}

// Submit clicks the button with this name.
func (p *Page) Submit(name string) {
	p.t.Helper()
	p.Must(p.Button(name).Click())
}

// Follow clicks the first link with this name.
func (p *Page) Follow(name string) {
	p.t.Helper()
	p.Must(p.Link(name).Click())
}

// Expect asserts on an element, retrying until the assertion holds: p.Must(p.Expect(l).ToHaveCount(2)).
func (p *Page) Expect(locator playwright.Locator) playwright.LocatorAssertions {
	return playwright.NewPlaywrightAssertions(browserPatienceMs).Locator(locator)
}

func (p *Page) visibleText(text string) playwright.Locator {
	return p.GetByText(text).Filter(playwright.LocatorFilterOptions{Visible: new(true)})
}

// See waits until each text is visible, in any letter case.
func (p *Page) See(texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		p.Must(p.visibleText(text).First().WaitFor())
	}
}

// SeeNo waits until the text is not visible.
func (p *Page) SeeNo(text string) {
	p.t.Helper()
	p.Must(p.Expect(p.visibleText(text)).ToHaveCount(0))
}

// Text is the text of the one element that a CSS selector finds.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	text, err := p.Locator(selector).TextContent()
	p.Must(err)
	return text
}

// Pick checks the visible radio button whose label starts with this text.
func (p *Page) Pick(label string) {
	p.t.Helper()
	p.Must(p.GetByRole(*playwright.AriaRoleRadio, playwright.PageGetByRoleOptions{Name: regexp.MustCompile("^" + label)}).Check())
}
