package observe

import (
	"cmp"
	"context"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
)

const maxRequestIDLength = 64

type requestIDKey struct{}

// Requests gives each request an ID, counts it, and logs it at debug level. It names the route and
// never the path or the query, which can hold a one-time link.
func (m *Metrics) Requests(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		start, request := time.Now(), c.Request()
		id := requestID(request.Header.Get(echo.HeaderXRequestID))
		c.Response().Header().Set(echo.HeaderXRequestID, id)
		ctx := context.WithValue(request.Context(), requestIDKey{}, id)
		c.SetRequest(request.WithContext(ctx))

		if err := next(c); err != nil {
			c.Error(err)
		}

		route, method, status, took := cmp.Or(c.Path(), "unknown"), knownMethod(request.Method), c.Response().Status, time.Since(start)
		m.requests.WithLabelValues(route, method, strconv.Itoa(status)).Inc()
		m.requestSeconds.WithLabelValues(route).Observe(took.Seconds())
		slog.LogAttrs(ctx, slog.LevelDebug, "request", slog.String("method", method), slog.String("route", route),
			slog.Int("status", status), slog.Int64("micros", took.Microseconds()), slog.String("peer", request.RemoteAddr))
		return nil
	}
}

// requestID keeps a proxy's own ID if it is a plain one.
func requestID(offered string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."
	if offered != "" && len(offered) <= maxRequestIDLength && strings.Trim(offered, plain) == "" {
		return offered
	}
	return strconv.FormatUint(rand.Uint64()|1<<63, 16)
}

func knownMethod(method string) string {
	switch method {
	case http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodDelete, http.MethodOptions:
		return method
	}
	return "other"
}

// WithRequestIDs adds requestId to every line that is logged with a request's context.
func WithRequestIDs(handler slog.Handler) slog.Handler { return requestIDs{handler} }

type requestIDs struct{ slog.Handler }

func (h requestIDs) Handle(ctx context.Context, record slog.Record) error {
	if id, ok := ctx.Value(requestIDKey{}).(string); ok {
		record = record.Clone()
		record.AddAttrs(slog.String("requestId", id))
	}
	return h.Handler.Handle(ctx, record)
}

func (h requestIDs) WithAttrs(attrs []slog.Attr) slog.Handler {
	return requestIDs{h.Handler.WithAttrs(attrs)}
}

func (h requestIDs) WithGroup(name string) slog.Handler { return requestIDs{h.Handler.WithGroup(name)} }
