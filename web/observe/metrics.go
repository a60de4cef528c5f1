// Package observe tells operators what the server is doing, in metrics and logs. Neither ever holds input.
package observe

import (
	"context"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"usher/engine"
	"usher/engine/decision"
)

// maxLabelValues bounds each label whose values admins choose. Rooms and users are never labels.
const maxLabelValues = 100

// Metrics are those of one replica.
type Metrics struct {
	handler http.Handler

	requests, decisions, shadows, modelCalls      *prometheus.CounterVec
	requestSeconds, decisionSeconds, modelSeconds *prometheus.HistogramVec
	commitSeconds                                 prometheus.Histogram
	kinds, verdicts, profiles                     boundedLabel
}

// NewMetrics starts every count at zero.
func NewMetrics(version string) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	factory := promauto.With(registry)
	factory.NewGauge(prometheus.GaugeOpts{Name: "usher_build_info", Help: "Always 1.", ConstLabels: prometheus.Labels{"version": version}}).Set(1)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return factory.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	seconds := func(name, help string) prometheus.HistogramOpts {
		return prometheus.HistogramOpts{Name: name, Help: help, Buckets: []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 10, 30}}
	}
	return &Metrics{
		handler:         promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		requests:        counter("usher_http_requests_total", "Requests answered.", "route", "method", "status"),
		decisions:       counter("usher_decisions_total", "Decisions made, by the verdict judged and whether the record was confirmed.", "kind", "mode", "verdict", "recorded"),
		shadows:         counter("usher_shadow_calls_total", "What became of shadow calls: queued and then scored, or shed, or not_sampled.", "state"),
		modelCalls:      counter("usher_model_answers_total", "Answers that decisions wanted of a profile: ok, or the failure's code.", "profile", "outcome"),
		requestSeconds:  factory.NewHistogramVec(seconds("usher_http_request_seconds", "Time to answer a request."), []string{"route"}),
		decisionSeconds: factory.NewHistogramVec(seconds("usher_decision_seconds", "Time to reach a verdict, before it is recorded."), []string{"kind"}),
		modelSeconds:    factory.NewHistogramVec(seconds("usher_model_seconds", "Time that a profile took to answer."), []string{"profile"}),
		commitSeconds:   factory.NewHistogram(seconds("usher_commit_seconds", "Time that an answer waited for its record.")),
	}
}

// Serve answers a scrape.
func (m *Metrics) Serve(c echo.Context) error {
	m.handler.ServeHTTP(c.Response(), c.Request())
	return nil
}

// Watch counts all that passes into the log, which is every decision and every shadow score.
func (m *Metrics) Watch(log engine.Log) engine.Log { return watchedLog{log, m} }

type watchedLog struct {
	engine.Log
	metrics *Metrics
}

func (w watchedLog) Append(ctx context.Context, records ...*decision.Record) error {
	m, start := w.metrics, time.Now()
	err := w.Log.Append(ctx, records...)
	m.commitSeconds.Observe(time.Since(start).Seconds())
	for _, r := range records {
		kind := m.kinds.admit(r.Kind)
		m.decisions.WithLabelValues(kind, string(r.Mode), m.verdicts.admit(string(r.Verdict)), strconv.FormatBool(err == nil)).Inc()
		m.decisionSeconds.WithLabelValues(kind).Observe(r.LatencyMs / 1000)
		if r.Shadow != "" {
			m.shadows.WithLabelValues(string(r.Shadow)).Inc()
		}
		m.countAnswers(r.Score)
	}
	return err
}

func (w watchedLog) AppendScores(ctx context.Context, records ...*decision.Record) error {
	err := w.Log.AppendScores(ctx, records...)
	for _, r := range records {
		if err == nil {
			w.metrics.shadows.WithLabelValues("scored").Inc()
		}
		w.metrics.countAnswers(r.Score)
	}
	return err
}

func (m *Metrics) countAnswers(score *decision.Score) {
	if score == nil {
		return
	}
	for _, trail := range score.Trails {
		for _, step := range trail.Steps {
			profile := m.profiles.admit(step.Profile)
			if step.Failure != nil {
				m.modelCalls.WithLabelValues(profile, step.Failure.Code).Inc()
				continue
			}
			m.modelCalls.WithLabelValues(profile, "ok").Inc()
			m.modelSeconds.WithLabelValues(profile).Observe(step.LatencyMs / 1000)
		}
	}
}

// boundedLabel passes the first values that it meets, and calls the rest "other".
type boundedLabel struct {
	seen  sync.Map
	count atomic.Int64
}

func (b *boundedLabel) admit(value string) string {
	if _, known := b.seen.Load(value); known {
		return value
	}
	if b.count.Load() >= maxLabelValues {
		return "other"
	}
	if _, known := b.seen.LoadOrStore(value, true); !known {
		b.count.Add(1)
	}
	return value
}
