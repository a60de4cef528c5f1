package provider_test

import (
	"net/http"
	"testing"

	"usher/engine/systemone"
	"usher/engine/systemone/provider"
)

func targetOf(t *testing.T, id string) provider.Target {
	preset, found := provider.FindPreset(id)
	if !found && id != "" {
		t.Fatalf("there is no preset %s", id)
	}
	return provider.Target{Provider: preset.Provider, Model: preset.Model, Dialect: preset.Dialect}
}

func TestEachEndpointGetsItsOwnDialect(t *testing.T) {
	const (
		noul   = `{"state":{"a":1},"questions":{"q":{"type":"noul","instructions":{"goal":"So?"},"criteria":{"true":"Yes"}}}}`
		others = `{"state":" ","questions":{"c":{"type":"choice","criteria":{"z":null,"a":"First"}},"s":{"type":"score","instructions":"How?","criteria":["low","high"]}}}`
		simple = `"questions":{"q":{"type":"noul","instructions":"So?"}}`
		image  = `{"state":"x",` + simple + `,"images":["iVBORw0KGgo="]}`
		audio  = `{` + simple + `,"audio":"UklGRgAAAABXQVZF"}`
		png    = `"data:image/png;base64,iVBORw0KGgo="`
		wav    = `"data:audio/wav;base64,UklGRgAAAABXQVZF"`
	)
	for _, c := range []struct{ preset, request, route, path, want string }{
		{"", noul, "/v1/systemone", "@this", noul},
		{"", others, "/v1/systemone", "@this", others},
		{"ollama", noul, "/v1/systemone", "questions.q", `{"type":"noul","instructions":"{\"goal\":\"So?\"}","criteria":{"true":"Yes","false":"Anything else."}}`},
		{"ollama", others, "/v1/systemone", "[state,questions.c]", `["(empty)",{"type":"choice","instructions":"c","criteria":{"z":"z","a":"First"}}]`},
		{"ollama", image, "/v1/systemone", "images", `["iVBORw0KGgo="]`},
		{"ollama", audio, "/v1/systemone", "images", `["UklGRgAAAABXQVZF"]`},
		{"llamacpp", image, "/v1/systemone", "images", `[` + png + `]`},
		{"llamacpp", audio, "/v1/systemone", "[state,files]", `["",[` + wav + `]]`},
		{"d1-omni", audio, "/v1/systemone", "audio", wav},
		{"typesafe", image, "/v1/systemone", "[state,assets]", `[{"state":"x","images":["image_1"]},{"image_1":{"type":"image","format":"png","data_base64":"iVBORw0KGgo="}}]`},
		{"cloudflare-jev", noul, "/ai/run", "@this", `{"model":"typesafe/jev","input":` + noul + `}`},
		{"cloudflare-clef", image, "/ai/run/@cf/cloudflare/clef", "@this", `{"model":"clef","state":"x",` + simple + `,"images":[` + png + `]}`},
		{"openai", noul, "/v1/decisions", "[input,questions]", `["{\"a\":1}",[{"type":"predicate","name":"q","instructions":"{\"goal\":\"So?\"}\nAnswer true if: Yes"}]]`},
		{"openai", others, "/v1/decisions", "questions", `[{"type":"choice","name":"c","instructions":"","choices":[{"value":"z"},{"value":"a","description":"First"}]},` +
			`{"type":"score","name":"s","instructions":"How?","levels":[{"label":"0","description":"low"},{"label":"1","description":"high"}]}]`},
		{"openai", image, "/v1/decisions", "input", `[{"role":"user","content":[{"type":"input_text","text":"x"},{"type":"input_image","image_url":` + png + `}]}]`},
	} {
		_, seen := exchange(t, targetOf(t, c.preset), requestOf(t, c.request), http.StatusOK, `{}`)
		if got := seen.body.Get(c.path).Raw; got != c.want || seen.path != c.route {
			t.Errorf("%q got at %s\n%s\nwant\n%s", c.preset, seen.path, got, c.want)
		}
		if (seen.header.Get("Typesafe-Danger-Zone-Images") == "true") != seen.body.Get("assets").Exists() {
			t.Errorf("%q got the headers %v", c.preset, seen.header)
		}
	}
}

func TestCloudflaresEnvelopesAreOpenedOnlyWhenComplete(t *testing.T) {
	const reply = `{"answers": {"q": {"type": "noul", "noul": 0.3}}}`
	for body, want := range map[string]string{
		`{"success": true, "result": {"state": "Completed", "result": ` + reply + `}}`: "",
		`{"success": true, "result": {"state": "Running", "result": ` + reply + `}}`:   systemone.ServerError,
		`{"success": false, "result": ` + reply + `}`:                                  systemone.ServerError,
		`{"success": true, "result": {"response": "Hello"}}`:                           systemone.NotSystemOne,
	} {
		if result, _ := exchange(t, targetOf(t, "cloudflare-jev"), simpleRequest(t), http.StatusOK, body); codeOf(result) != want {
			t.Errorf("%s gave %+v", body, result)
		}
	}
}

func TestAnAddressMayBePastedWithItsRoute(t *testing.T) {
	for _, c := range []struct{ provider, pasted, want string }{
		{provider.SystemOne, " http://GPU:11434/ ", "http://gpu:11434"},
		{provider.SystemOne, "http://gpu/v1/", "http://gpu"},
		{provider.SystemOne, "https://host/decisions/v1/systemone/", "https://host/decisions"},
		{provider.SystemOne, "https://host/api/alpha/decisions", "https://host/api"},
		{provider.OpenAI, "https://host/v1/decisions", "https://host"},
		{provider.Cloudflare, "https://host/accounts/1/ai/run/@cf/cloudflare/clef", "https://host/accounts/1"},
	} {
		if got, err := provider.BaseURL(c.provider, c.pasted); got != c.want {
			t.Errorf("%q became %q, %v", c.pasted, got, err)
		}
	}
}
