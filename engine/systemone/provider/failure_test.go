package provider_test

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"usher/engine/support/outbound"
	"usher/engine/systemone"
	"usher/engine/systemone/provider"
)

func TestFailuresAreToldApartAndRepeatNothing(t *testing.T) {
	const marker = "marker-91c4e7"
	for _, c := range []struct {
		status     int
		body, want string
	}{
		{401, `{"error": {"message": "Incorrect key: ECHO"}}`, systemone.WrongKey},
		{402, `{"error": "ECHO"}`, systemone.OutOfCredit},
		{429, `{"error": {"code": "insufficient_quota", "message": "ECHO"}}`, systemone.OutOfCredit},
		{429, `{"errors": [{"code": 4006, "message": "ECHO"}]}`, systemone.OutOfCredit},
		{429, `{"errors": [{"code": 3040, "message": "ECHO"}]}`, systemone.RateLimited},
		{404, `{"error": "model \"ECHO\" not found, try pulling it first"}`, systemone.ModelNotFound},
		{400, `{"detail": {"error_type": "api_usage_error", "message": "Unknown model: ECHO"}}`, systemone.ModelNotFound},
		{404, `404 page not found`, systemone.ServerTooOld},
		{404, `{"detail": "Not Found"}`, systemone.ServerTooOld},
		{501, `{"error": {"message": "ECHO"}}`, systemone.ServerTooOld},
		{413, `<html>ECHO</html>`, systemone.InputTooLarge},
		{400, `{"error": "ECHO exceeds the context length"}`, systemone.InputTooLarge},
		{422, `{"detail": [{"msg": "Field required", "input": "ECHO: the model was not found, it is too large"}]}`, systemone.Rejected},
		{529, `{}`, systemone.Overloaded},
		{502, `ECHO`, systemone.ServerError},
		{308, ``, systemone.Redirected},
		{200, ``, systemone.NotSystemOne},
		{200, `{"choices": [{"message": {"content": "ECHO"}}]}`, systemone.NotSystemOne},
		{200, `{"answers": {"q": {"noul": 0.9}, "q": {"noul": 0.1}}}`, systemone.NotSystemOne},
		{200, strings.Repeat("[", 100_000), systemone.NotSystemOne},
		{200, `{"answers": {"ECHO": {"type": "noul", "noul": 0.1}}}`, systemone.MissingAnswer},
		{200, `{"answers": {"q": null}}`, systemone.MissingAnswer},
		{200, `{"answers": {"q": {"type": "ECHO", "noul": 0.1}}}`, systemone.BadAnswer},
		{200, `{"answers": {"q": {"type": "noul", "noul": "NaN"}}}`, systemone.BadAnswer},
		{200, `{"answers": {"q": {"type": "noul", "noul": 1e999}}}`, systemone.BadAnswer},
		{200, `{"answers": {"q": {"type": "noul", "noul": 0.1}}, "usage": {"truncated": true}}`, systemone.InputTooLarge},
		{200, `{"answers": {"q": {"type": "noul", "noul": 0.1}}, "model": "for-ECHO"}`, ""},
	} {
		result, _ := exchange(t, provider.Target{Key: marker}, simpleRequest(t), c.status, strings.ReplaceAll(c.body, "ECHO", marker))
		if codeOf(result) != c.want || strings.Contains(result.Model, marker) || (result.Failure != nil && strings.Contains(result.Failure.Message, marker)) {
			t.Errorf("%d %.80s gave %+v, %v; want %q", c.status, c.body, result, result.Failure, c.want)
		}
	}
}

func TestConnectionFailuresAreToldApart(t *testing.T) {
	plain, closed, selfSigned := httptest.NewServer(http.NotFoundHandler()), httptest.NewServer(http.NotFoundHandler()), httptest.NewUnstartedServer(http.NotFoundHandler())
	selfSigned.Config.ErrorLog = log.New(io.Discard, "", 0)
	selfSigned.StartTLS()
	defer plain.Close()
	defer selfSigned.Close()
	closed.Close()
	for address, want := range map[string]string{
		closed.URL:     "Nothing is listening",
		selfSigned.URL: "self-signed",
		strings.Replace(plain.URL, "http:", "https:", 1):      "start the base URL with http://",
		strings.Replace(selfSigned.URL, "https:", "http:", 1): "Start the base URL with https://",
	} {
		result := provider.Target{BaseURL: address}.Send(t.Context(), outbound.NewClient(), simpleRequest(t), nil)
		if result.Failure == nil || !strings.Contains(result.Failure.Message, want) {
			t.Errorf("got %v, want %q", result.Failure, want)
		}
	}
}
