package console

import (
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"usher/engine/fault"
	"usher/views/ui"
)

// ReadForm parses a request's query and form, of at most limit bytes. Uploads stay in memory, so no input reaches the disk.
func ReadForm(c echo.Context, limit int64) error {
	r := c.Request()
	r.Body = http.MaxBytesReader(c.Response(), r.Body, limit)
	err := r.ParseForm()
	if err == nil {
		err = r.ParseMultipartForm(limit)
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return fault.New(fault.ClassTooLarge, "too_large", "This form holds more than %s KiB. Go back and send less.", ui.Count(limit>>10))
	}
	if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return fault.New(fault.ClassInvalid, "malformed_form", "The address or the form is not encoded as a browser would. Go back and try again.")
	}
	for _, values := range []url.Values{r.Form, {"": {r.URL.Path}}} {
		for _, list := range values {
			if text := strings.Join(list, " "); !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
				return fault.New(fault.ClassInvalid, "malformed_form", "The address or a field holds a NUL character or is not UTF-8. Go back and retype it.")
			}
		}
	}
	return nil
}

// Text is a field's value with no space around it, and with plain line breaks.
func Text(c echo.Context, name string) string {
	return strings.TrimSpace(strings.ReplaceAll(c.FormValue(name), "\r\n", "\n"))
}

// Values is every value of a field that is sent several times, as by ui.Checkboxes.
func Values(c echo.Context, name string) []string { return c.Request().Form[name] }

// Switched reports whether a ui.Switch is on.
func Switched(c echo.Context, name string) bool { return c.FormValue(name) != "" }

// Number reads a field that holds a number. It returns nil if the field is empty.
func Number(c echo.Context, name string) (*float64, error) {
	text := Text(c, name)
	if text == "" {
		return nil, nil
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return nil, fault.Field(name, "Use a number, with a point for decimals and no other separator.")
	}
	return &value, nil
}

// Whole reads a field that holds a whole number. It returns nil if the field is empty.
func Whole(c echo.Context, name string) (*int, error) {
	text := Text(c, name)
	if text == "" {
		return nil, nil
	}
	value, err := strconv.Atoi(text)
	if err != nil {
		return nil, fault.Field(name, "Use a whole number.")
	}
	return &value, nil
}

// ReadChanged stores a whole number only if it differs from the one in force, which then goes on following the server's defaults.
func ReadChanged(c echo.Context, name string, inForce int, into **int) error {
	value, err := Whole(c, name)
	switch {
	case err != nil:
		return err
	case value == nil:
		return fault.Field(name, "This is empty. Give a whole number.")
	case *value != inForce:
		*into = value
	}
	return nil
}

// FreeName is base, or the first of base-2, base-3 and so on that is not taken.
func FreeName(base string, taken func(string) bool) string {
	name := base
	for n := 2; taken(name); n++ {
		name = fmt.Sprintf("%s-%d", base, n)
	}
	return name
}

// Reject shows a posted form again, through the handler of the page that holds it, with what was typed
// and with the fault's message at the field that it names. An error that is not a fault is returned as it is.
func Reject(c echo.Context, err error, show echo.HandlerFunc) error {
	f, ok := fault.As(err)
	if !ok {
		return err
	}
	c.Response().Status = f.Class.Status()
	return resubmit(c, ui.Submission{Field: f.Field, Message: f.Message}, show)
}

// Again shows a posted form again with what was typed, as for a preview or a test.
func Again(c echo.Context, show echo.HandlerFunc) error { return resubmit(c, ui.Submission{}, show) }

func resubmit(c echo.Context, s ui.Submission, show echo.HandlerFunc) error {
	r := c.Request()
	s.Action, s.Values = Here(c), r.Form
	c.SetRequest(r.WithContext(ui.WithSubmission(r.Context(), s)))
	return show(c)
}
