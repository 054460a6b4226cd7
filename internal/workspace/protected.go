//go:build !js

package workspace

import (
	"path/filepath"
	"slices"
	"strings"
)

// runsByItself names the files and folders, at any depth, that other programs obey
// without the user deciding to run anything.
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

// Protects reports whether a path's names alone show that a confined process cannot
// put a file in force there.
func (w *Workspace) Protects(path string) bool {
	path, _ = Follow(path)
	return slices.ContainsFunc(w.set.Protected, func(dir string) bool { return Holds(dir, path) }) || w.ProtectsAt(path)
}

// ProtectsAt is Protects for a path whose links are not to be followed. It does not
// look at the disk.
func (w *Workspace) ProtectsAt(path string) bool {
	if slices.ContainsFunc(w.set.Protected, func(dir string) bool { return Under(dir, path) }) {
		return true
	}
	rest, _ := strings.CutPrefix(path, w.dir)
	names := strings.Split(filepath.ToSlash(rest), "/")
	for i, name := range names {
		if slices.Contains(unopened, name) {
			return name == ".git" && i+1 < len(names) && slices.Contains(gitsOwn, names[i+1])
		} else if protectedName(name) {
			return true
		}
	}
	return false
}

// gitsOwn are the names in a git folder that decide which programs git runs. One of
// them, commondir, makes it take the others from somewhere else.
var gitsOwn = []string{"config", "config.worktree", "commondir", "hooks"}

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
