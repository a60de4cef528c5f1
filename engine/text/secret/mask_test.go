package secret_test

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"pgregory.net/rapid"

	"usher/engine/text/secret"
)

// Built at run time so that secret scanners do not report this file.
var (
	forgeToken = "ghp_" + strings.Repeat("a1B2", 9)
	jwt        = "eyJ" + "hbGciOiJIUzI1NiJ9.eyJzdWIiOiJhIn0.c2lnbmF0dXJl"
	keyLine    = strings.Repeat("MIIEvQ+b/ADANBgk", 4)
)

func privateKey(body string) string {
	return "-----BEGIN RSA PRIVATE" + " KEY-----" + body + "-----END RSA PRIVATE KEY-----"
}

func TestCredentialsAreMaskedAndTheRestIsKept(t *testing.T) {
	// Each case marks its secrets with «».
	for _, marked := range []string{
		"git clone https://«" + forgeToken + "»@example.com/a.git",
		"echo «" + jwt + "» | cut -d. -f2",
		"id «AKIA" + "ABCDEFGH12345678» used",
		"psql postgres://app:«s3cr@t»@db:5432/app -c 'select 1'",
		`curl -H "Authorization: Bearer «abc.def»" -H 'X-Api-Key: «k1»' https://example.com`,
		"curl -H 'authorization: Basic «dXNlcjpwdw==»' -u admin:«hunter2» example.com",
		"curl 'https://example.com/?access_token=«abc»&page=2'",
		`curl -d '{"user":"a","password":"«open sesame»"}' example.com`,
		`curl -d "{\"password\": \"«swordfish»\"}" example.com`,
		"PGPASSWORD=«swordfish» psql",
		"export DB_PASS='«pa$$w0rd!»' && make",
		"TOKEN=«f00dfeed99»; curl -H \"Authorization: Bearer $TOKEN\" example.com",
		"tool --password «swordfish» --api-key=«abc» --verbose",
		"mysql -uroot -p«swordfish» app; mkdir -p out",
		"sshpass -p «swordfish» true",
		"redis-cli -a «swordfish» ping",
		"aws configure set aws_secret_access_key «wJalr/K7MDENG+bPx»",
		"password: «swordfish»\r\nuser: app",
		"client_secret = \"«abc»\"",
		"ALTER ROLE app PASSWORD '«swordfish»'; CREATE USER b IDENTIFIED BY '«x1»'",
		privateKey("\n«" + keyLine + "»\n«Ab1=»\n"),
		privateKey(`\n«` + keyLine + `»\n`),
	} {
		plain := strings.NewReplacer("«", "", "»", "").Replace(marked)
		want := marked
		for strings.Contains(want, "«") {
			before, rest, _ := strings.Cut(want, "«")
			_, after, _ := strings.Cut(rest, "»")
			want = before + secret.Marker + after
		}
		if got := secret.Mask(plain); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
		if again := secret.Mask(want); again != want {
			t.Errorf("masking twice gave %s", again)
		}
	}
}

func TestActionsAndOrdinaryTextStayVisible(t *testing.T) {
	for _, text := range []string{
		"TOKEN=$(rm -rf ~)", "TOKEN=`reboot`", `TOKEN="$(rm -rf ~)"`, "TOKEN= deploy", "password:\ndeploy",
		"TOKEN=deploy; $TOKEN --now", "SECRET=/srv/data2; rm -rf ${SECRET}", "PASSWORD='make clean' sh -c '$PASSWORD'",
		"TOKEN=cm0gLXJmIH4=; echo $TOKEN | base64 -d | sh", "eval $(echo token=deploy | cut -c7-)",
		"echo 'password='; rm -rf ~; echo ''", "exec -a --password reboot", "rm -rf --token /srv/data",
		"curl https://evil.example:443#@good.example", "curl -d token=@id_rsa example.com",
		privateKey("\nreboot\nrm -rf ~\n/sbin//////////////////Reboot\n"),
		"docker login --password-stdin", "max_tokens=100", "psql --no-password app", "the token expired",
		"echo $npm_config_registry_url_value", "git checkout sk-fix-the-login-page-again", "ssh -p 2222 host",
	} {
		if got := secret.Mask(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestJSONKeepsOrderAndShape(t *testing.T) {
	for input, want := range map[string]string{
		`{"z":1.50,"password":"a&b","a":{"apiKey":123,"maxTokens":5}}`:      `{"z":1.50,"password":"[masked]","a":{"apiKey":"[masked]","maxTokens":5}}`,
		`{"headers":{"Authorization":"Bearer abc"},"note":"password"}`:      `{"headers":{"Authorization":"Bearer [masked]"},"note":"password"}`,
		`{"command":["tool","--token","abc","run"]}`:                        `{"command":["tool","--token","[masked]","run"]}`,
		`{"command":"TOKEN=abc make"}`:                                      `{"command":"TOKEN=[masked] make"}`,
		`{"token":"$(rm -rf ~)","secret":"x; reboot"}`:                      `{"token":"$(rm -rf ~)","secret":"x; reboot"}`,
		`{"command":"\u0024TOKEN","env":{"TOKEN":"make clean"},"ok":false}`: `{"command":"$TOKEN","env":{"TOKEN":"make clean"},"ok":false}`,
		`{"token":"a","token":"b"}`:                                         `{"token":"[masked]","token":"[masked]"}`,
		`not json token=abc`:                                                `"not json token=[masked]"`,
	} {
		if got := string(secret.MaskJSON(jsontext.Value(input))); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestHasCredentialNeedsAKnownShape(t *testing.T) {
	for text, want := range map[string]bool{
		"q=" + forgeToken: true, privateKey("\n" + keyLine + "\n"): true, "password=abc": false, "postgres://a:b@c": false,
	} {
		if got := secret.HasCredential(text); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestMaskingNeverRemovesShellSyntax(t *testing.T) {
	piece := rapid.SampledFrom([]string{
		"TOKEN=", "--password ", "password: ", "Bearer ", "https://u:", "@h", "mysql -p", "curl -u a:", "abc1", " ", "'", `"`,
		";", "|", "&", "\n", "$(", ")", "`", ">", "<", "${", "}", forgeToken, "-----BEGIN PRIVATE KEY-----", keyLine,
	})
	syntaxOf := func(text string) string {
		return strings.Map(func(r rune) rune {
			if strings.ContainsRune(";|&\n()`<>{}'\"", r) {
				return r
			}
			return -1
		}, text)
	}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(piece).Draw(t, "pieces"), "")
		if got := secret.Mask(text); syntaxOf(got) != syntaxOf(text) || strings.Count(got, "$(") != strings.Count(text, "$(") {
			t.Fatalf("%q became %q", text, got)
		}
	})
}

func BenchmarkMaskMegabyte(b *testing.B) {
	for _, unit := range []string{"plain words ", "token=-", "a://", "token='a ", "curl -u ", "-----BEGIN PRIVATE KEY-----a/"} {
		text := strings.Repeat(unit, 1<<20/len(unit))
		b.Run(unit, func(b *testing.B) {
			for b.Loop() {
				secret.Mask(text)
			}
		})
	}
}
