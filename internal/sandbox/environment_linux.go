package sandbox

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/interlock/interlock/internal/sandbox/proxy"
	"github.com/interlock/interlock/internal/workspace"
)

// kept lists the host's variables that a confined process gets, since any other
// may be a secret. Those of certificates also have their files shown.
var (
	kept = strings.Fields(`PATH USER LOGNAME LANG LANGUAGE TZ CC CXX CFLAGS CXXFLAGS LDFLAGS PKG_CONFIG_PATH LD_LIBRARY_PATH
		GOROOT GOPROXY GOFLAGS GOPRIVATE GONOPROXY GONOSUMDB GOSUMDB GOINSECURE GOTOOLCHAIN CGO_ENABLED
		JAVA_HOME RUSTUP_TOOLCHAIN PYENV_VERSION VIRTUAL_ENV CONDA_PREFIX
		npm_config_registry NPM_CONFIG_REGISTRY PIP_INDEX_URL PIP_TRUSTED_HOST UV_INDEX_URL UV_DEFAULT_INDEX`)
	certificates = strings.Fields("SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS REQUESTS_CA_BUNDLE CURL_CA_BUNDLE PIP_CERT CARGO_HTTP_CAINFO")

	withPassword = regexp.MustCompile(`://[^/\s]*@`)
	npmRegistry  = regexp.MustCompile(`(?m)^[ \t]*(@[\w.-]+:)?registry[ \t]*=[^\r\n]*`)
	webAddress   = regexp.MustCompile(`https?://[^\s,|"']+`)
)

func (v *view) addEnvironment() {
	home, _ := workspace.Resolve("~")
	config, _ := os.UserConfigDir()
	goSettings, _ := os.ReadFile(filepath.Join(config, "go", "env")) // as go env -w leaves them
	for _, variable := range append(strings.Split(string(goSettings), "\n"), os.Environ()...) {
		switch name, value, _ := strings.Cut(variable, "="); {
		case withPassword.MatchString(value):
		case slices.Contains(certificates, name) && filepath.IsAbs(value):
			v.env[name] = value
			v.show(value)
		case slices.Contains(kept, name) || strings.HasPrefix(name, "LC_"):
			v.env[name] = value
			v.noteServers(value)
		}
	}
	// Without the user's registries, a private package's name would be looked up in public.
	npmrc, _ := os.ReadFile(home + "/.npmrc")
	if lines := slices.DeleteFunc(npmRegistry.FindAllString(strings.TrimPrefix(string(npmrc), "\uFEFF"), -1), withPassword.MatchString); len(lines) > 0 {
		v.addFile("npm_config_globalconfig", "npmrc", strings.Join(lines, "\n")+"\n")
		v.noteServers(strings.Join(lines, "\n"))
	}

	v.env["HOME"], v.env["TERM"], v.env["SHELL"] = Home, "dumb", Shell(v.workspaces)
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"} {
		v.env[name] = "http://" + proxyAddress
	}
	// These would ask for a host that the work does not need.
	v.env["npm_config_update_notifier"], v.env["PIP_DISABLE_PIP_VERSION_CHECK"] = "false", "1"
	v.addPasswd()
}

func (v *view) noteServers(text string) {
	for _, found := range webAddress.FindAllString(text, -1) {
		if u, err := url.Parse(found); err == nil {
			v.servers = append(v.servers, proxy.Address(u))
		}
	}
}

// addPasswd moves the user's home for the programs that ask the system, as Java does.
func (v *view) addPasswd() {
	table, err := os.ReadFile("/etc/passwd")
	if resolved, _ := workspace.Follow("/etc/passwd"); err != nil || resolved != "/etc/passwd" {
		return
	}
	name, others := os.Getenv("USER"), ""
	for line := range strings.Lines(string(table)) {
		if fields := strings.Split(line, ":"); len(fields) > 2 && fields[2] == strconv.Itoa(os.Getuid()) {
			name = fields[0]
		} else {
			others += line
		}
	}
	v.made["/etc/passwd"] = fmt.Appendf(nil, "%s:x:%d:%d::%s:%s\n%s", cmp.Or(name, "user"), os.Getuid(), os.Getgid(), Home, v.env["SHELL"], others)
}
