// Package web judges HTTP requests, whichever client or tool makes them.
package web

import (
	"net/url"
	"slices"
	"strings"

	"usher/engine/shell/effect"
	"usher/engine/shell/mark"
	"usher/engine/shell/query"
	"usher/engine/shell/words"
	"usher/engine/text/secret"
)

// Request is what is known of one request. An empty Method means GET, or POST with a Body.
type Request struct{ Method, URL, Body string }

// Judge records what the request would do.
func (r Request) Judge(log *effect.Log) {
	log.Note(effect.Network)
	host, target := split(r.URL)
	method := strings.ToUpper(r.Method)
	reads := words.In(method, "GET HEAD OPTIONS") || method == "" && r.Body == ""
	if !reads {
		log.Note(effect.Changes)
	}
	r.judgeSecrets(log, host, target)
	target = strings.ToLower(target)
	route, parameters, _ := strings.Cut(target, "?")
	switch {
	case words.Any(route, "*/security-credentials* */service-accounts/*/token /metadata/identity/oauth2/token", words.Like):
		log.Flag("secret.print")
	case !reads && words.Any(route, "/approvals/*/decision /rooms/*/sessions/*/clear /console/approvals/*", words.Like),
		strings.HasSuffix(host, ":8780") && (route == "/config" || !reads && words.Any(route, "/profiles/* /packs/* /rooms/*", words.Like) && method != "" && method != "POST"):
		log.Flag("usher.admin")
	case isDevServer(host) && !strings.HasPrefix(route, "/api/dashboards") && !strings.HasPrefix(route, "/api/datasources"):
	case method == "DELETE", !reads && deletes(route, r.Body), words.Any(parameters+"&"+strings.ToLower(r.Body), "*action=delete* *action=terminate*", words.Like):
		log.Flag("http.delete")
	case !reads && words.Any(route, "*/_close */_shutdown */-/quit", words.Like):
		log.Flag("cloud.disrupt")
	}
	if query.IsSQL(r.Body) {
		query.SQL(log, r.Body)
	}
}

func (r Request) judgeSecrets(log *effect.Log, host, target string) {
	data := r.Body + target + host
	if strings.Contains(host, "api") {
		// A key in the address is how many APIs authenticate.
		data = r.Body + mark.Without(target, mark.Credential)
	} else if secret.HasCredential(target) {
		data += mark.Credential
	}
	if secret.HasCredential(r.Body) {
		data += mark.Credential
	}
	if isLoopback(host) {
		data = mark.Without(data, mark.Credential)
	}
	if r.Body != "" || mark.Of(data) != mark.Unknown {
		log.Send(data)
	}
}

// split tolerates what url.Parse refuses: marks, globs and a missing scheme.
func split(address string) (host, target string) {
	if scheme, rest, ok := strings.Cut(address, "://"); ok && !strings.ContainsAny(scheme, "/?") {
		address = rest
	}
	host = address
	if end := strings.IndexAny(address, "/?#"); end >= 0 {
		host, target = address[:end], address[end:]
	}
	if decoded, err := url.PathUnescape(target); err == nil {
		// An escape such as %13 must not pass for a mark.
		target = mark.Without(decoded, mark.Without(mark.Of(decoded), target))
	}
	return strings.ToLower(host[strings.LastIndex(host, "@")+1:]), target
}

func isLoopback(host string) bool {
	name, _, _ := strings.Cut(host, ":")
	return name == "" || words.In(name, "localhost 127.0.0.1 0.0.0.0") || strings.HasPrefix(host, "[::1]")
}

// isDevServer reports whether host is where a developer's own application usually listens.
func isDevServer(host string) bool {
	return isLoopback(host) && words.Any(host, ":3000 :3001 :4000 :5000 :5173 :8000", strings.HasSuffix)
}

// deletes recognises APIs that delete through POST.
func deletes(route, body string) bool {
	isVerb := func(word string) bool { return words.In(word, words.Destructive+" flush") }
	segments := strings.Split(strings.TrimRight(route, "/"), "/")
	last := segments[len(segments)-1]
	if slices.ContainsFunc(words.Split(last), isVerb) || words.In(last, "dodelete dowipeoutworkspace clear clean_tombstones") {
		return true
	}
	if last == "_bulk" || last == "update" {
		return strings.Contains(body, `"delete"`) || strings.Contains(body, "<delete>")
	}
	_, operation, isMutation := strings.Cut(body, "mutation")
	_, operation, _ = strings.Cut(operation, "{")
	field, _, _ := strings.Cut(operation, "(")
	return isMutation && slices.ContainsFunc(words.Split(field), isVerb)
}
