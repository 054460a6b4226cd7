//go:build !js

package acpclient

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/joho/godotenv"

	"github.com/interlock/interlock/internal/agent/acpclient/home"
	"github.com/interlock/interlock/internal/sandbox"
	"github.com/interlock/interlock/internal/sandbox/proxy"
	"github.com/interlock/interlock/internal/workspace"
)

// hideKeys is a script that an agent's shell reads before each command.
const (
	hideKeys     = home.Own + "/hide-keys.sh"
	hideKeysPath = sandbox.Home + "/" + hideKeys
)

var (
	// sandboxOwn matches the variables that the sandbox sets, whatever names them.
	sandboxOwn = regexp.MustCompile(`^(HOME|PATH|PWD|TMPDIR|XDG_\w+|(?i:\w+_proxy))$`)
	secretName = regexp.MustCompile(`^\w*(KEY|TOKEN|SECRET|PASSWORD)(_\w*)?$`)
	reference  = regexp.MustCompile(`(?:\$\{?|\{env:)(\w+)(?::-[^}]*)?\}?`)
	script     = regexp.MustCompile(`\.([cm]?[jt]s|py|rb|sh|jar)$`)
)

// furnishing fills a private HOME, and gathers what else an agent needs inside. It
// goes by the user's environment and settings alone, never by the project or the
// private copy, which confined code can write.
type furnishing struct {
	home    *home.Home
	user    home.User
	project string
	args    []string
	// environ is what the agent would have outside.
	environ map[string]string
	// passed matches the variables that go in. Commands must not lose those in
	// forServers, since a server may be started by a shell.
	passed, forServers []string
	// inSettings holds the variables that the agent sets for itself.
	inSettings map[string]string

	urls, free, shown []string
	// err is the first failure.
	err error
}

// furnish completes spec for an agent whose private HOME is h.
func (p *provider) furnish(h *home.Home, spec *sandbox.Spec) error {
	f := &furnishing{
		home: h, user: p.user(), project: spec.Workspace.Dir(), args: p.argv[1:],
		environ: p.environ(), inSettings: map[string]string{},
	}
	f.pass(p.variables...)
	f.pass(slices.Collect(maps.Keys(variablesOf(p.env)))...)
	f.noteHosts(p.hosts...)
	f.show(f.args...)
	f.copy(p.settings...)
	if p.profile.furnish != nil {
		p.profile.furnish(f)
	}

	own := f.variables()
	spec.Env = append(wordsOf(own), p.switches...)
	var keys []string
	for _, variables := range []map[string]string{own, f.inSettings} {
		for name, value := range variables {
			if strings.HasSuffix(name, "_BASE_URL") {
				f.noteURLs(value)
			} else if secretName.MatchString(name) && !slices.Contains(f.forServers, name) {
				keys = append(keys, name)
			}
		}
	}
	f.keep(h.Write(hideKeys, "unset BASH_ENV "+strings.Join(keys, " ")+"\n"))
	spec.Free, spec.Blocked, spec.Show = f.hosts(), p.telemetry, f.shown
	return f.err
}

func (f *furnishing) keep(err error) { f.err = cmp.Or(f.err, err) }

func (f *furnishing) copy(names ...string) { f.keep(f.home.Copy(names...)) }

// read returns one of the user's documents.
func (f *furnishing) read(name string) home.Document {
	d, err := f.home.Read(name)
	if f.keep(err); err != nil {
		return home.Document{}
	}
	return d
}

// write puts a document in the private HOME. A path in it that leads into the
// agent's folder, such as a hook's, is made to lead into the copy.
func (f *furnishing) write(name string, d home.Document) {
	text, err := d.Format(name)
	if f.keep(err); f.err != nil {
		return
	}
	if folder, _, nested := strings.Cut(name, "/"); nested && !workspace.Holds(f.user.Path(folder), f.project) {
		text = strings.ReplaceAll(text, f.user.Path(folder)+"/", path.Join(sandbox.Home, folder)+"/")
	}
	f.keep(f.home.Write(name, text))
}

// keepThisProject drops other projects from tables that are keyed by a folder.
func (f *furnishing) keepThisProject(tables []home.Document) {
	for _, table := range tables {
		maps.DeleteFunc(table, func(dir string, _ any) bool { return !workspace.Holds(dir, f.project) })
	}
}

// show makes those of some words visible that are paths of something.
func (f *furnishing) show(words ...string) {
	for _, word := range words {
		if _, err := os.Stat(word); err == nil && filepath.IsAbs(word) {
			f.shown = append(f.shown, word)
		}
	}
}

// noteServers lets MCP servers have their variables, programs and scripts. Any
// other path among their arguments stays hidden, since it may be a secret.
func (f *furnishing) noteServers(lists ...[]home.Document) {
	for _, server := range slices.Concat(lists...) {
		f.passToServers(referenced(server.Strings("*"))...)
		for i, word := range server.Strings("command", "args") {
			if i == 0 || script.MatchString(word) {
				f.show(word)
			}
		}
	}
}

func (f *furnishing) noteHosts(names ...string) {
	for _, name := range names {
		f.free = append(f.free, name+":443")
	}
}

// noteURLs takes the addresses of models, which may refer to variables.
func (f *furnishing) noteURLs(urls ...string) { f.urls = append(f.urls, urls...) }

func (f *furnishing) hosts() []string {
	free := slices.Clone(f.free)
	for _, text := range f.urls {
		u, err := url.Parse(reference.ReplaceAllStringFunc(text, func(name string) string {
			return f.getenv(reference.FindStringSubmatch(name)[1])
		}))
		if err != nil || u.Hostname() == "" || strings.Contains(u.Host, "*") {
			continue
		}
		if address := proxy.Address(u); !strings.HasSuffix(address, ":") { // another scheme has no usual port
			free = append(free, strings.ToLower(address))
		}
	}
	slices.Sort(free)
	return slices.Compact(free)
}

func (f *furnishing) getenv(name string) string { return cmp.Or(f.environ[name], f.inSettings[name]) }

// pass lets in the variables that match some patterns.
func (f *furnishing) pass(patterns ...string) { f.passed = append(f.passed, patterns...) }

func (f *furnishing) passToServers(names ...string) {
	f.pass(names...)
	f.forServers = append(f.forServers, names...)
}

func (f *furnishing) noteVariables(tables []home.Document) {
	for _, table := range tables {
		for name, value := range table {
			f.inSettings[name] = fmt.Sprint(value)
		}
	}
}

// noteDotEnv reads a file of variables as the agent would. The file itself stays
// out, since it may hold other programs' secrets.
func (f *furnishing) noteDotEnv(name string) {
	text, _ := f.home.ReadFile(name)
	variables, _ := godotenv.UnmarshalBytes(text) // the agents, too, take what they can
	for name, value := range variables {
		f.environ[name] = cmp.Or(f.environ[name], value)
	}
}

// variables returns those that go in. One that moves the agent's files does not,
// since their copies are in the usual places.
func (f *furnishing) variables() map[string]string {
	own := maps.Clone(f.environ)
	maps.DeleteFunc(own, func(name, _ string) bool {
		passed := slices.ContainsFunc(f.passed, func(pattern string) bool {
			matched, _ := path.Match(pattern, name)
			return matched
		})
		moves := slices.ContainsFunc(f.user.Moves, func(move home.Move) bool { return move.Variable == name })
		return !passed || moves || sandboxOwn.MatchString(name)
	})
	return own
}

// referenced returns the names of the variables that some settings refer to.
func referenced(texts []string) (names []string) {
	for _, match := range reference.FindAllStringSubmatch(strings.Join(texts, "\n"), -1) {
		names = append(names, match[1])
	}
	return names
}

func variablesOf(words []string) map[string]string {
	variables := map[string]string{}
	for _, word := range words {
		name, value, _ := strings.Cut(word, "=")
		variables[name] = value
	}
	return variables
}

func wordsOf(variables map[string]string) (words []string) {
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		words = append(words, name+"="+variables[name])
	}
	return words
}

// under returns the paths of some names in a folder.
func under(folder string, names ...string) (paths []string) {
	for _, name := range names {
		paths = append(paths, path.Join(folder, name))
	}
	return paths
}
