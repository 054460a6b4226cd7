//go:build !js

package workspace

import (
	"regexp"
	"slices"
	"strings"
)

// harmlessKeys are the settings that git init, clone and worktree write, and a few
// that people set at once. None of them names a program or another file.
var harmlessKeys = strings.Fields(`
	core.repositoryformatversion core.filemode core.bare core.logallrefupdates core.ignorecase core.precomposeunicode
	core.symlinks core.autocrlf core.eol core.sparsecheckout core.sparsecheckoutcone index.sparse
	extensions.objectformat extensions.refstorage extensions.worktreeconfig extensions.relativeworktrees
	remote.url remote.pushurl remote.fetch remote.mirror remote.tagopt remote.promisor remote.partialclonefilter
	branch.remote branch.merge branch.rebase branch.vscode-merge-base submodule.url submodule.active
	user.name user.email init.defaultbranch commit.gpgsign tag.gpgsign pull.rebase gc.auto maintenance.auto lfs.repositoryformatversion`)

var (
	configSection = regexp.MustCompile(`^\[([A-Za-z]+)(?: "[^"\\]*")?\]$`)
	configSetting = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9-]*)\s*=\s*([^\\\x00-\x1f]*)$`)
)

// doubtfulSettings returns what a git config says that is not known to be harmless,
// each as "section.key=value". It reads only the plain form that git writes, and
// returns any other line as it is, so that git cannot read more into it.
func doubtfulSettings(config string) (doubtful []string) {
	var section string
	for line := range strings.Lines(config) {
		line = strings.Trim(line, " \t\r\n")
		if header := configSection.FindStringSubmatch(line); header != nil {
			section = header[1]
		} else if setting := configSetting.FindStringSubmatch(line); setting != nil {
			// A URL of the form helper::address runs the helper.
			if key := strings.ToLower(section + "." + setting[1]); !slices.Contains(harmlessKeys, key) || strings.Contains(strings.ReplaceAll(setting[2], `"`, ""), "::") {
				doubtful = append(doubtful, key+"="+setting[2])
			}
		} else if line != "" && line[0] != '#' && line[0] != ';' {
			doubtful = append(doubtful, line)
		}
	}
	return doubtful
}
