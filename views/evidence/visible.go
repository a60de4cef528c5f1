package evidence

import (
	"context"
	"io"

	"github.com/a-h/templ"

	"usher/engine/approval/held"
)

// Visible is text with each hidden character named and highlighted. It is no template, because those add spaces between parts.
func Visible(text string) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		for run, hidden := range held.Runs(text) {
			html := templ.EscapeString(run)
			if hidden {
				html = "<mark>" + html + "</mark>"
			}
			if _, err := io.WriteString(w, html); err != nil {
				return err
			}
		}
		return nil
	})
}
