//go:build linux

package acpclient

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/interlock/interlock/transcript"
)

// These build the steps in which each agent tells of a call and asks about it.

type object = map[string]any

// files is a project: each file's text, by its path.
type files = map[string]string

func toJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func withMembers(call, more object) object {
	call = maps.Clone(call)
	maps.Copy(call, more)
	return call
}

func tell(call object) string {
	return "send " + toJSON(withMembers(call, object{"sessionUpdate": "tool_call", "toolCallId": "1"}))
}

func progress(call object) string {
	return "send " + toJSON(withMembers(call, object{"sessionUpdate": "tool_call_update", "toolCallId": "1"}))
}

func askAbout(call object) string {
	return "ask " + toJSON(object{"toolCall": withMembers(call, object{"toolCallId": "1"})})
}

func locations(paths ...string) (all []object) {
	for _, path := range paths {
		all = append(all, object{"path": path})
	}
	return all
}

// diffItem takes nil for no old text, and a kind if the agent gives one.
func diffItem(path string, old any, text, kind string) object {
	return object{"type": "diff", "path": path, "oldText": old, "newText": text, "_meta": object{"kind": kind}}
}

func editOf(path string, diffs ...object) object {
	return object{"title": "Edit", "kind": "edit", "content": diffs, "locations": locations(path)}
}

func asks(call object) []string { return []string{tell(call), askAbout(call)} }

func claudeCall(name string, input, diff object) object {
	return withMembers(editOf(input["file_path"].(string), diff), object{"rawInput": input, "_meta": object{"claudeCode": object{"toolName": name}}})
}

func claudeWrite(path, text string) object {
	return claudeCall("Write", object{"file_path": path, "content": text}, diffItem(path, nil, text, ""))
}

func claudeEdit(path, from, to string, all bool) object {
	return claudeCall("Edit", object{"file_path": path, "old_string": from, "new_string": to, "replace_all": all}, diffItem(path, from, to, ""))
}

// codexPatch has no diff in its request.
func codexPatch(paths string, diffs ...object) []string {
	call := object{"title": "Edit files", "kind": "edit", "locations": locations(strings.Fields(paths)...)}
	return []string{tell(withMembers(call, object{"content": diffs, "status": "in_progress"})), askAbout(call)}
}

// opencodeCall gives its arguments in an update, and another input in its request.
func opencodeCall(path string, arguments object, diffs ...object) []string {
	return []string{
		tell(object{"title": "edit", "kind": "edit", "rawInput": object{}}),
		progress(object{"status": "in_progress", "rawInput": arguments}),
		askAbout(withMembers(editOf(path, diffs...), object{"title": path, "rawInput": object{"filepath": path, "diff": "Index: " + path}})),
	}
}

func opencodeEdit(path, from, to string, all bool) []string {
	return opencodeCall(path, object{"filePath": path, "oldString": from, "newString": to, "replaceAll": all})
}

func opencodePatch(path, sections string, diffs ...object) []string {
	return opencodeCall(path, object{"patchText": "*** Begin Patch\n" + sections + "\n*** End Patch"}, diffs...)
}

func readOf(paths ...string) object {
	return object{"title": "Read", "kind": "read", "locations": locations(paths...)}
}

// summary gives a line for each diff, with the lines that it removes and adds.
func summary(diffs []transcript.Diff) string {
	var lines []string
	for _, diff := range diffs {
		line := strings.Join(strings.Fields(fmt.Sprint(diff.Action, " ", diff.From, " ", diff.Path)), " ")
		if diff.Target != "" {
			line += " → " + diff.Target
		}
		line += ":"
		for changed := range strings.Lines(diff.Hunks) {
			if changed[0] == '+' || changed[0] == '-' {
				line += " " + strings.TrimSuffix(changed, "\n")
			}
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func notes(diffs []transcript.Diff) (all string) {
	for _, diff := range diffs {
		all += diff.Note["en"]
	}
	return all
}

// filesIn returns the regular files of a project.
func filesIn(dir string) files {
	all := files{}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && !strings.HasPrefix(name, ".git/") {
			all[name] = read(filepath.Join(dir, name))
		}
		return err
	})
	return all
}

// applied returns the project as some diffs say that it will be. Every action, count,
// line number and line of context has to fit.
func applied(project files, diffs []transcript.Diff) (files, error) {
	project = maps.Clone(project)
	for _, diff := range diffs {
		source := diff.Path
		if _, taken := project[diff.Path]; diff.Action == transcript.Move && taken {
			return nil, fmt.Errorf("a move hides the loss of %s", diff.Path)
		} else if diff.Action == transcript.Move {
			source = diff.From
		}
		before, exists := project[source]
		after, err := patched(before, diff)
		if err != nil || diff.Action == "" || exists == (diff.Action == transcript.Create) || diff.Action == transcript.Delete && after != "" {
			return nil, fmt.Errorf("%+v does not fit %q: %w", diff, before, err)
		}
		if delete(project, source); diff.Action != transcript.Delete {
			project[diff.Path] = after
		}
	}
	return project, nil
}

func patched(before string, diff transcript.Diff) (string, error) {
	old, at, after := slices.Collect(strings.Lines(before)), 0, ""
	lines := slices.Collect(strings.Lines(diff.Hunks))
	for i, line := range lines {
		text := line[1:]
		if i+1 < len(lines) && lines[i+1][0] == '\\' {
			text = strings.TrimSuffix(text, "\n")
		}
		var start int
		switch line[0] {
		case '@':
			if _, err := fmt.Sscanf(line, "@@ -%d", &start); err != nil || start > len(old) || max(start-1, 0) < at {
				return "", fmt.Errorf("a hunk starts at %d", start)
			}
			after, at = after+strings.Join(old[at:max(start-1, 0)], ""), max(start-1, 0)
		case '+':
			after += text
			diff.Added--
		case '-', ' ':
			if at >= len(old) || old[at] != text {
				return "", fmt.Errorf("line %d is not %q", at+1, text)
			}
			if at++; line[0] == ' ' {
				after += text
			} else {
				diff.Removed--
			}
		}
	}
	if diff.Added != 0 || diff.Removed != 0 {
		return "", fmt.Errorf("the counts are out by %d and %d", diff.Added, diff.Removed)
	}
	return after + strings.Join(old[at:], ""), nil
}
