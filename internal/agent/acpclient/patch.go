//go:build !js

package acpclient

import (
	"slices"
	"strings"
)

// changesInPatch reads the text that OpenCode's apply_patch takes.
func changesInPatch(patch string) (changes []change) {
	lines := strings.Split(patch, "\n")
	find := func(marker string) int {
		return slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) == marker })
	}
	begin, end := find("*** Begin Patch"), find("*** End Patch")
	if begin < 0 || end < begin {
		return nil
	}
	lines = lines[begin:end]
	for i, line := range lines {
		switch verb, path := patchHeader(line); verb {
		case "Add File":
			changes = append(changes, addition(path, lines[i+1:]))
		case "Delete File":
			changes = append(changes, change{op: deleting, path: path})
		case "Update File":
			changes = append(changes, revision(path, lines[i+1:]))
		}
	}
	return changes
}

func patchHeader(line string) (verb, path string) {
	if header, ok := strings.CutPrefix(line, "*** "); ok {
		verb, path, _ = strings.Cut(header, ":")
	}
	return verb, strings.TrimSpace(path)
}

const endOfFile = "*** End of File"

// section returns the lines before the next header.
func section(lines []string) []string {
	if i := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "***") && line != endOfFile }); i >= 0 {
		return lines[:i]
	}
	return lines
}

func addition(path string, lines []string) change {
	var text strings.Builder
	for _, line := range section(lines) {
		if added, ok := strings.CutPrefix(line, "+"); ok {
			text.WriteString(added + "\n")
		}
	}
	contents := endLine(strings.TrimSuffix(text.String(), "\n"))
	return change{op: writing, path: path, fragments: []fragment{{new: contents}}, rewrite: exactly(contents)}
}

func revision(path string, lines []string) change {
	c := change{op: editing, path: path, afresh: true}
	if len(lines) > 0 {
		if verb, to := patchHeader(lines[0]); verb == "Move to" {
			c.from, c.path, lines = path, to, lines[1:]
		}
	}
	var hunks []hunk
	for _, chunk := range strings.Split("\n"+strings.Join(section(lines), "\n"), "\n@@")[1:] {
		heading, chunk, _ := strings.Cut(chunk, "\n")
		if heading = strings.TrimSpace(heading); heading != "" {
			hunks = append(hunks, hunk{fragment: fragment{old: heading + "\n"}, first: true, seek: true})
		}
		f := fragment{old: side(chunk, '-'), new: side(chunk, '+')}
		// At the file's end, the first place that fits may not be the one.
		first := !strings.HasSuffix(chunk, "\n"+endOfFile)
		c.fragments, hunks = append(c.fragments, f), append(hunks, hunk{fragment: f, first: first})
	}
	c.rewrite = func(before string) outcome {
		result := applyHunks(endLine(strings.TrimPrefix(before, byteOrderMark)), hunks)
		// It loses a blank line at the end.
		result.text = keepMark(before, endLine(strings.TrimSuffix(result.text, "\n")))
		return result
	}
	return c
}

// side returns a chunk's context, with the lines that have one sign.
func side(chunk string, sign byte) string {
	var text strings.Builder
	for line := range strings.Lines(endLine(chunk)) {
		if line[0] == ' ' || line[0] == sign {
			text.WriteString(line[1:])
		}
	}
	return text.String()
}
