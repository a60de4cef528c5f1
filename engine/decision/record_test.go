package decision_test

import (
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/tidwall/gjson"

	"usher/engine/decision"
)

// storedRecord is a row as the first release writes it. Rows never change, so every later release must read it whole.
const storedRecord = `{"kind":"approveTool","mode":"shadow","verdict":"allow","reasons":[{"code":"no_objection","message":"No rule objects to this call."}],
	"result":{"handoff":false},"facts":{"tool":"Bash"},"requester":"agent-1","sessionId":"s-1","ref":"r-1","toolName":"Bash","class":"execute",
	"approvalId":"a-1","twoKey":false,"packVersion":"approveTool@1","settingsVersion":3,"latencyMs":0.42,"shadow":"queued",
	"score":{"trails":[{"steps":[
		{"profile":"clm","model":"clm-latest","failure":{"code":"timeout","message":"Too slow."},"latencyMs":2000},
		{"profile":"jev","model":"jev-latest","modelVersion":"jev-1.14.0","answers":{"safe":{"type":"noul","noul":0.25}},"latencyMs":390,"cached":true}]}],
	"checked":true,"choice":"ask","deciding":{"question":"safe"},"thresholds":{"safe":0.85},"marginMin":0.15,
	"would":"ask","wouldReasons":[{"code":"not_safe","message":"It may not be safe."}]}}`

func TestARecordOfTheFirstReleaseOpensWhole(t *testing.T) {
	var record decision.Record
	if err := json.Unmarshal([]byte(storedRecord), &record, json.RejectUnknownMembers(true)); err != nil {
		t.Fatal(err)
	}
	public, err := json.Marshal(record.Decision())
	if err != nil {
		t.Fatal(err)
	}
	const want = `["allow","ask",true,"jev","jev-1.14.0","clm",0.25,0.5,{"true":0.25,"false":0.75},null]`
	if got := gjson.GetBytes(public, `[verdict,choice,checked,profile,modelVersion,cascadedFrom,noul,margin,probabilities,humanOutcome]`).Raw; got != want {
		t.Errorf("got %s", got)
	}
}
