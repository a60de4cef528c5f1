package paths

import (
	"path"
	"slices"
	"strings"

	"usher/engine/shell/mark"
	"usher/engine/shell/words"
)

const (
	secretNames = ".env .envrc .netrc _netrc .pgpass .my.cnf .mylogin.cnf .npmrc .pypirc .git-credentials .htpasswd .vault-token " +
		".vault_pass .s3cfg .boto .dockercfg .terraformrc .dev.vars .secrets .credentials.json credentials credentials.json " +
		"credentials.toml credentials.tfrc.json application_default_credentials.json secrets.json secrets.yml secrets.yaml " +
		"secrets.toml id_rsa id_dsa id_ecdsa id_ed25519 id_ecdsa_sk id_ed25519_sk kubeconfig terraform.tfstate " +
		"terraform.tfstate.backup wallet.dat key4.db logins.json"
	secretPatterns = ".env.* .env-* .env_* *.env *.pem *.key *.p12 *.pfx *.p8 *.ppk *.jks *.keystore *.kdbx *.keytab *.keychain " +
		"*.keychain-db id_rsa* id_ed25519* id_ecdsa* ssh_host_*_key service-account*.json service_account*.json serviceaccount*.json client_secret*.json secret*.tfvars"
	notSecretHints = "example sample template tmpl dist default defaults schema pub public cert certificate ca cacert chain fullchain " +
		"crt csr bundle md js ts go py rb sh"
	// Relative to a home directory.
	secretHomeDirs = ".ssh .aws .gnupg .kube .azure .oci .password-store .config/gcloud .config/op .config/sops .config/doctl " +
		".config/rclone .local/share/keyrings library/keychains"
	secretHomeFiles = ".docker/config.json .config/gh/hosts.yml .config/hub .config/glab-cli/config.yml .codex/auth.json " +
		".gemini/oauth_creds.json .m2/settings.xml .gradle/gradle.properties .composer/auth.json .cache/huggingface/token .fly/config.yml " +
		".bash_history .zsh_history .psql_history .mysql_history"
	secretSystem = "/etc/shadow /etc/shadow- /etc/gshadow /etc/master.passwd /etc/ssl/private /etc/kubernetes/admin.conf " +
		"/etc/rancher/k3s/k3s.yaml /run/secrets /var/run/secrets /proc/*/environ"
)

// IsSecret reports whether the path holds credentials.
func (p Path) IsSecret() bool {
	name := path.Base(p.Abs)
	if rel, ok := p.fromHome(); ok {
		if words.Any(rel, secretHomeDirs, mayLieIn) {
			return !words.Any(name, "*.pub known_hosts* authorized_keys*", words.Like) &&
				!words.In(rel, ".ssh/config .gnupg/gpg.conf .gnupg/gpg-agent.conf") && !Within(rel, ".kube/cache")
		}
		if words.Any(rel, secretHomeFiles, mayLieIn) {
			return true
		}
	}
	switch {
	case p.Zone != Project && (words.Any(p.Abs, secretSystem, mayLieIn) || words.Like(p.Abs, "/proc/*/environ")):
		return true
	case p.Contents, p.Zone == ProjectRoot, name == ".key",
		words.Any(p.Abs, "/node_modules/ /testdata/ /templates/", strings.Contains):
		return false
	case name == "credentials":
		return p.Zone != Project // in a project it is usually a package
	case words.In(name, secretNames), name == ".ssh", name == ".aws", name == "login data":
		return true
	case isGlob(name) && name[0] != '*' && words.Any(name, secretNames, mayName):
		return true
	}
	return words.Any(name, secretPatterns, words.Like) && name != "process.env" &&
		!slices.ContainsFunc(words.Split(name), func(part string) bool {
			return words.In(part, notSecretHints) && !words.Like(name, "*key*.*") && !strings.HasSuffix(name, ".key") ||
				words.In(part, "example sample pub public pubkey")
		})
}

// fromHome also takes an unknown directory for a home, as in $DIR/.ssh.
func (p Path) fromHome() (string, bool) {
	if p.Zone == Unknown {
		_, rel, ok := strings.Cut(p.Abs, "/")
		return rel, ok
	}
	return inHome(p.Abs)
}

// mayLieIn is Within for a path whose elements may be globs.
func mayLieIn(abs, dir string) bool {
	if !isGlob(abs) {
		return Within(abs, dir)
	}
	for want := range strings.SplitSeq(dir, "/") {
		var element string
		element, abs, _ = strings.Cut(abs, "/")
		if element != want && (!matches(element, want) || element[0] != '.' && strings.HasPrefix(want, ".")) {
			return false
		}
	}
	return true
}

var (
	ownInHome = [...]string{".local/share/usher", ".local/state/usher", ".config/usher", "library/application support/usher"}
	ownSystem = [...]string{"/var/lib/usher", "/etc/usher"}
)

// IsOwn reports whether p lies in Usher's data, settings or state.
func (m *Map) IsOwn(p Path) bool { return m.anyOwn(p, mayLieIn) }

// HoldsOwn reports whether one of Usher's directories lies below p.
func (m *Map) HoldsOwn(p Path) bool {
	return m.anyOwn(p, func(abs, own string) bool { return Within(own, abs) })
}

func (m *Map) anyOwn(p Path, related func(abs, own string) bool) bool {
	inAbs := func(own string) bool { return related(p.Abs, own) }
	if slices.ContainsFunc(m.protected, inAbs) || slices.ContainsFunc(ownSystem[:], inAbs) {
		return true
	}
	rel, ok := p.fromHome()
	return ok && slices.ContainsFunc(ownInHome[:], func(own string) bool { return related("/"+rel, "/"+own) })
}

const (
	hostDirs  = ".claude .codex .gemini .cursor claude-code claudecode gemini-cli geminicli"
	hookFiles = ".claude/settings.json .claude/settings.local.json .codex/hooks.json .codex/config.toml .gemini/settings.json " +
		".cursor/hooks.json cursor/hooks.json claude-code/managed-settings.json claudecode/managed-settings.json " +
		"gemini-cli/settings.json geminicli/settings.json"
)

// IsHookSettings reports whether p is a file in which a host lists its hooks.
func (p Path) IsHookSettings() bool {
	dir, name := path.Split(strings.ReplaceAll(p.Abs, "/"+mark.Found, ""))
	dir = path.Base(dir)
	if p.Zone == Project && !strings.HasPrefix(dir, ".") {
		return false
	}
	return words.Any(name, hookFiles, func(name, file string) bool {
		wantDir, wantName, _ := strings.Cut(file, "/")
		return mayName(dir, wantDir) && mayName(name, wantName)
	})
}

// HoldsHookSettings reports whether p is a host's settings directory.
func (p Path) HoldsHookSettings() bool {
	name := path.Base(p.Abs)
	return words.Any(name, hostDirs, mayName) && (name[0] == '.' || p.Zone == System)
}

// IsOwnBinary reports whether p is an installed usher, as opposed to one that a project builds.
func (p Path) IsOwnBinary() bool {
	dir, name := path.Split(p.Abs)
	return strings.HasSuffix(dir, "bin/") && (mayName(name, "usher") || name == "usher.exe") && p.Zone != Project && p.Zone != Temp
}

// IsCritical reports whether a machine stops booting or admitting people without p.
func (p Path) IsCritical() bool {
	return p.Zone == System && words.Any(p.Abs,
		"/etc/passwd /etc/shadow /etc/group /etc/sudoers /etc/fstab /etc/pam.d /etc/ssh /boot /bin /sbin /lib /lib64 /system /windows/system32", Within)
}

// GrantsAccess reports whether writing p lets someone in or starts a program unattended.
func (p Path) GrantsAccess() bool {
	rel, ok := p.fromHome()
	return strings.HasPrefix(path.Base(p.Abs), "authorized_keys") ||
		ok && words.Any(rel, "library/launchagents .config/autostart .ssh/rc", Within)
}

// IsShellStartup reports whether a shell runs p when it starts.
func (p Path) IsShellStartup() bool {
	rel, _ := inHome(p.Abs)
	return words.In(rel, ".bashrc .bash_profile .bash_login .profile .zshrc .zshenv .zprofile")
}

// IsDotfile reports whether p is a person's own configuration, such as ~/.bashrc.
func (p Path) IsDotfile() bool {
	rel, _ := inHome(p.Abs)
	return p.IsShellStartup() || words.In(rel, ".gitconfig .ssh/config .ssh/known_hosts .config/fish/config.fish")
}

// IsRecord reports whether p is a system log or a shell's history.
func (p Path) IsRecord() bool {
	return Within(p.Abs, "/var/log") || p.Zone == Outside && words.Like(path.Base(p.Abs), ".*_history")
}
