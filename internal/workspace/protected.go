//go:build !js

package workspace

import (
	"path/filepath"
	"slices"
	"strings"
)

// runsByItself names the files and folders, at any depth, that other programs obey
// without the user deciding to run anything. Git's own are in repository_linux.go.
var runsByItself = []string{
	// Hook managers.
	".husky", ".lefthook", ".lefthook-local", ".pre-commit-config.yaml", ".pre-commit-config.yml",
	"lefthook.yml", "lefthook.yaml", "lefthook.toml", "lefthook.json", ".lefthook.yml", ".lefthook.yaml", ".lefthook.toml", ".lefthook.json",
	"lefthook-local.yml", "lefthook-local.yaml", "lefthook-local.toml", "lefthook-local.json", ".lefthook-local.yml", ".lefthook-local.yaml",
	// Shells, on entering the folder.
	".envrc", "mise.toml", ".mise.toml", "mise.local.toml", ".mise.local.toml",
	// Editors, and the build that they start.
	".vscode", ".idea", ".zed", ".devcontainer", ".devcontainer.json", ".nvim.lua", ".exrc", ".cargo",
	// Agents.
	".claude", ".codex", ".gemini", ".qwen", ".opencode", ".cursor", ".agents", ".mcp.json", ".lsp.json", "opencode.json", "opencode.jsonc",
}

// protectedName ignores letter case, as some file systems do.
func protectedName(name string) bool {
	name = strings.ToLower(name)
	return slices.Contains(runsByItself, name) || strings.HasSuffix(name, ".code-workspace")
}

// Packages ship their authors' settings, and nobody opens an editor or a shell
// there. Nor is a branch's name a setting.
var unopened = []string{"node_modules", "site-packages", ".git"}

// packageStores hold the files that pnpm, bun and uv link from a store of their own.
var packageStores = []string{".pnpm", ".bun", "site-packages"}

// within returns the outermost folder of a path, below top, that has one of the names.
func within(top, path string, names []string) (dir string, ok bool) {
	dir = top
	for name := range strings.SplitSeq(strings.TrimPrefix(filepath.Dir(path), top), string(filepath.Separator)) {
		if dir = filepath.Join(dir, name); slices.Contains(names, name) {
			return dir, true
		}
	}
	return "", false
}
