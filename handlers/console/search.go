package console

import (
	"strings"

	"github.com/labstack/echo/v4"

	"usher/views/ui"
)

const pageSize = 50

// Search returns a page of the items whose text holds the parameter q. The items are sorted by key, and cursor is the last key of the page before.
func Search[T any](c echo.Context, items []T, key, text func(T) string) (page []T, paging ui.Paging) {
	paging = ui.Paging{Query: Text(c, "q"), Cursor: c.QueryParam("cursor"), Total: len(items)}
	query := strings.ToLower(paging.Query)
	for _, item := range items {
		if key(item) <= paging.Cursor || !strings.Contains(strings.ToLower(text(item)), query) {
			continue
		}
		if len(page) == pageSize {
			paging.Next = key(page[pageSize-1])
			break
		}
		page = append(page, item)
	}
	return page, paging
}
