package sandbox

import (
	"bytes"
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/interlock/interlock/internal/workspace"
)

// installed lists what a program may need from beside its bin folder. Anything else
// there, such as credentials.toml in ~/.cargo, stays out of sight.
var installed = strings.Fields("bin sbin lib lib32 lib64 libexec include share pyvenv.cfg ssl conda-meta Cellar opt boot conf jmods release")

// goRoot is the same for Go, whose GOPATH has some of these names too.
var goRoot = strings.Fields("src pkg api misc go.env VERSION")

// managers keep toolchains under HOME, and are told by a variable where that was.
var managers = []struct{ variable, dir string }{
	{"RUSTUP_HOME", ".rustup"}, {"PYENV_ROOT", ".pyenv"}, {"RBENV_ROOT", ".rbenv"}, {"ASDF_DATA_DIR", ".asdf"}, {"VOLTA_HOME", ".volta"},
	{"MISE_DATA_DIR", ".local/share/mise"}, {"UV_PYTHON_INSTALL_DIR", ".local/share/uv/python"},
}

// addTools shows whatever the PATH runs, and some more programs, with what each needs.
func (v *view) addTools(programs []string) {
	home, _ := workspace.Resolve("~")
	for _, m := range managers {
		if dir := cmp.Or(os.Getenv(m.variable), filepath.Join(home, m.dir)); filepath.IsAbs(dir) && isDir(dir) {
			v.env[m.variable] = dir
			v.show(dir)
		}
	}
	v.show(home + "/.tool-versions")
	v.addMiseTools(cmp.Or(os.Getenv("MISE_GLOBAL_CONFIG_FILE"), home+"/.config/mise/config.toml"))
	if sites, _ := filepath.Glob(home + "/.local/lib/python*/site-packages"); sites != nil {
		v.env["PYTHONUSERBASE"] = home + "/.local"
	}

	seen := map[string]bool{}
	dirs := filepath.SplitList(os.Getenv("PATH"))
	for _, variable := range []string{"GOROOT", "JAVA_HOME"} {
		if root := v.env[variable]; root != "" {
			dirs = append(dirs, root+"/bin")
		}
	}
	for _, dir := range dirs {
		resolved, _ := workspace.Follow(dir)
		// A system folder is too large to search, but for the one where people put links.
		if !filepath.IsAbs(dir) || seen[dir] || v.system(resolved) && resolved != "/usr/local/bin" || v.workspaces.Writable(dir) {
			continue
		}
		seen[dir] = true
		v.show(dir)
		v.showBeside(resolved, home, seen)
		entries, _ := os.ReadDir(resolved) // one that cannot be read has nothing to run
		for _, entry := range entries {
			if entry.Type() == fs.ModeSymlink {
				programs = append(programs, filepath.Join(resolved, entry.Name()))
			}
		}
	}
	for _, program := range programs {
		v.showProgram(program, home, seen)
	}
}

func (v *view) showProgram(program, home string, seen map[string]bool) {
	file, _ := workspace.Follow(program)
	if !filepath.IsAbs(program) || isDir(file) {
		return
	}
	if v.show(program); !v.shows(file) || v.system(file) || v.workspaces.Writable(program) {
		return
	}
	dir := filepath.Dir(file)
	if before, _, ok := strings.Cut(file, "/node_modules/"); ok {
		v.show(before + "/node_modules")
	} else if exists(dir + "/package.json") {
		v.show(dir + "/package.json")
		v.show(dir + "/node_modules")
	}
	v.showBeside(dir, home, seen)
	// A virtual environment's interpreter is a link out of it.
	if python := dir + "/python"; exists(filepath.Dir(dir)+"/pyvenv.cfg") && !seen[python] {
		seen[python] = true
		v.showProgram(python, home, seen)
	}
}

// showBeside shows the rest of the installation that a bin folder is part of.
func (v *view) showBeside(bin, home string, seen map[string]bool) {
	prefix := filepath.Dir(bin)
	if filepath.Base(bin) != "bin" || seen[prefix+"/"] || prefix == home {
		return
	}
	seen[prefix+"/"] = true
	names := installed
	if prefix == home+"/.local" {
		names = []string{"bin", "lib"} // share has keyrings, and every program's data
	} else if exists(prefix + "/pkg/tool") {
		names = slices.Concat(installed, goRoot)
	}
	for _, name := range names {
		v.show(prefix + "/" + name)
	}
}

// addMiseTools passes on the versions from mise's config, which may also hold keys.
func (v *view) addMiseTools(config string) {
	var kept struct {
		Tools map[string]any `toml:"tools"`
	}
	var text bytes.Buffer
	if _, err := toml.DecodeFile(config, &kept); err == nil && toml.NewEncoder(&text).Encode(kept) == nil {
		v.addFile("MISE_GLOBAL_CONFIG_FILE", "mise.toml", text.String())
	}
}

// addFile makes a file, and names it in a variable.
func (v *view) addFile(variable, name, text string) {
	v.env[variable], v.made[ownDir+"/"+name] = ownDir+"/"+name, []byte(text)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
