package scan

import (
	"fmt"
	"net/url"
	"path"
	"slices"

	"usher/engine/check/passage"
	"usher/engine/decision"
)

// SARIF is a log in SARIF 2.1.0.
type SARIF struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name    string      `json:"name"`
			Version string      `json:"version"`
			Rules   []sarifRule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	Invocations []sarifInvocation `json:"invocations"`
	Results     []sarifResult     `json:"results"`
}

type sarifText struct {
	Text string `json:"text"`
}

type sarifRule struct {
	ID          string    `json:"id"`
	Description sarifText `json:"shortDescription"`
}

type sarifInvocation struct {
	Successful    bool          `json:"executionSuccessful"`
	Notifications []sarifResult `json:"toolExecutionNotifications"`
}

// sarifResult is also a notification, which has no rule.
type sarifResult struct {
	RuleID    string          `json:"ruleId,omitzero"`
	Level     string          `json:"level"`
	Message   sarifText       `json:"message"`
	Locations []sarifLocation `json:"locations"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			Start int `json:"startLine"`
			End   int `json:"endLine"`
		} `json:"region,omitzero"`
	} `json:"physicalLocation"`
}

func locate(file string, lines *passage.Lines) []sarifLocation {
	var location sarifLocation
	address := url.URL{Path: file}
	if path.IsAbs(file) {
		address.Scheme = "file"
	}
	if location.Physical.Artifact.URI = address.String(); lines != nil {
		location.Physical.Region.Start, location.Physical.Region.End = lines.Start, lines.End
	}
	return []sarifLocation{location}
}

// SARIF gives each finding as a result, and each file that was not scored as a notification.
func (r Report) SARIF(version string) SARIF {
	var run sarifRun
	driver := &run.Tool.Driver
	driver.Name, driver.Version = "Usher", version
	for _, f := range r.Findings {
		if !slices.ContainsFunc(driver.Rules, func(rule sarifRule) bool { return rule.ID == f.Question }) {
			driver.Rules = append(driver.Rules, sarifRule{f.Question, sarifText{f.Message}})
		}
		level := "warning"
		if f.Verdict == decision.Deny {
			level = "error"
		}
		run.Results = append(run.Results, sarifResult{f.Question, level, sarifText{fmt.Sprintf("%s Probability: %.2f.", f.Message, f.Probability)}, locate(f.File, f.Lines)})
	}
	invocation := sarifInvocation{Successful: len(r.Unscored) == 0}
	note := func(level, heading string, gaps []Gap) {
		for _, gap := range gaps {
			invocation.Notifications = append(invocation.Notifications, sarifResult{Level: level, Message: sarifText{heading + gap.Message}, Locations: locate(gap.File, nil)})
		}
	}
	note("error", "Not scored. ", r.Unscored)
	note("note", "Skipped. ", r.Skipped)
	run.Invocations = []sarifInvocation{invocation}
	return SARIF{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}}
}
