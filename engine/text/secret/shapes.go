package secret

import (
	"slices"
	"strings"
	"unicode"
)

var tokenPrefixes = []string{
	"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "glrt-", "gldt-",
	"sk-", "sk_live_", "sk_test_", "rk_live_", "rk_test_", "whsec_", "gsk_", "xai-", "pplx-", "r8_", "hf_",
	"xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxs-", "xapp-", "AIza", "ya29.", "GOCSPX-",
	"npm_", "pypi-", "rubygems_", "dckr_pat_", "dop_v1_", "doo_v1_", "hvs.", "hvb.", "dp.st.", "dp.pt.",
	"shpat_", "shpss_", "SG.", "sq0atp-", "sq0csp-", "lin_api_", "ntn_", "sbp_", "glsa_", "sntrys_",
	"tskey-", "pscale_tkn_", "pscale_pw_", "ATATT", "AGE-SECRET-KEY-",
}

// isToken reports whether word has the shape of a vendor's token or of a JWT.
func isToken(word string) bool {
	const shortest, awsKeyID = 20, 20
	switch {
	case len(word) < shortest:
		return false
	case strings.HasPrefix(word, "eyJ"):
		return strings.Count(word, ".") >= 2
	case strings.HasPrefix(word, "AKIA"), strings.HasPrefix(word, "ASIA"):
		return len(word) == awsKeyID && word == strings.ToUpper(word)
	}
	return slices.ContainsFunc(tokenPrefixes, func(prefix string) bool {
		body, ok := strings.CutPrefix(word, prefix)
		return ok && !isProse(body)
	})
}

// isProse tells the likes of npm_config_registry_url from a token's random part.
func isProse(body string) bool {
	return strings.ContainsAny(body, "_-.") && !strings.ContainsFunc(body, unicode.IsDigit) && body == strings.ToLower(body)
}

// isKeyMaterial tells a line of a private key from a command smuggled between its markers.
func isKeyMaterial(line string) bool {
	return len(line) >= 4 && strings.Count(line, "/") <= 2+len(line)/8 && !isProgram(line) &&
		strings.ContainsFunc(line, unicode.IsUpper) && line != "KEY" && line != "PRIVATE" &&
		(len(line) >= 16 || strings.HasSuffix(line, "=") || strings.ContainsFunc(line, unicode.IsLower))
}

// HasCredential reports whether text holds a private key or a token of a known shape.
func HasCredential(text string) bool {
	return uses{runsData: true, keepURLs: true}.mask(text) != text
}

// IsName reports whether a variable, flag, header or key of this name usually holds a secret.
func IsName(name string) bool {
	if len(name) < 3 || len(name) > 100 {
		return false
	}
	name = strings.ToLower(name)
	endsIn := func(suffix string) bool { return strings.HasSuffix(name, suffix) }
	if stem, ok := strings.CutSuffix(name, "key"); ok {
		name = strings.TrimRight(stem, "_-.")
		return slices.ContainsFunc([]string{
			"api", "secret", "access", "private", "signing", "encryption", "master", "license",
			"account", "auth", "app", "admin", "role", "subscription", "session", "stripe", "openai",
		}, endsIn)
	}
	if strings.HasPrefix(name, "--no-") || strings.HasPrefix(name, "--ask-") || strings.HasPrefix(name, "--with-") {
		return false
	}
	return name == "pass" || strings.HasPrefix(name, "usher_key_") || slices.ContainsFunc([]string{
		"password", "passwd", "passphrase", "secret", "token", "authorization", "credential", "credentials",
		"cookie", "_pass", "-pass", "_pwd", "_auth", "_pat", "secret_key_base",
	}, endsIn)
}
