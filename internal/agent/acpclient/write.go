//go:build !js

package acpclient

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// The agent's model reads these.
var (
	errRejected = errors.New("the user did not allow this write")
	errNotFile  = errors.New("not a text file that can be shown for approval")
)

// brokers reports whether the host writes the agent's files under a preset.
func (p profile) brokers(under preset.Name) bool { return p.brokerWrites && under != preset.FullAccess }

// write serves fs/write_text_file. It asks about any file that neither the preset
// nor an approved request covers, whatever the agent's own mode lets through.
func (l *link) write(ctx context.Context, t *turn, request acp.WriteTextFileRequest) error {
	text, err := encode(request)
	if err != nil {
		return err
	}
	if !filepath.IsAbs(request.Path) {
		return fmt.Errorf("%q is not an absolute path", request.Path)
	}
	path, _ := workspace.Follow(request.Path)
	if !l.spend(t, path) && (l.access() != preset.WorkspaceWrite || !l.writable(path)) {
		old, err := readOld(path)
		if err != nil {
			return err
		}
		entry := transcript.Entry{
			Kind: transcript.Request, Note: l.agent.text("request.write", "Preset", l.access().Label()),
			Diffs: []transcript.Diff{diffOf(&acp.ToolCallContentDiff{Path: path, OldText: &old, NewText: text})},
		}
		if !l.approved(ctx, entry) {
			return errRejected
		}
	}
	if t.ctx.Err() != nil {
		return errRejected
	}
	return os.WriteFile(path, []byte(text), 0o666)
}

// grant lets the files of an approved request be written, once each.
func (l *link) grant(t *turn, diffs []transcript.Diff) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, diff := range diffs {
		t.granted = append(t.granted, diff.Path)
	}
}

// spend uses up a grant. One for a link does not cover where the link leads,
// since that is not the path that the user saw.
func (l *link) spend(t *turn, path string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	i := slices.Index(t.granted, path)
	if i >= 0 {
		t.granted = slices.Delete(t.granted, i, i+1)
	}
	return i >= 0
}

// writable reports whether Workspace Write covers a resolved path.
func (l *link) writable(path string) bool {
	inGit := slices.Contains(strings.Split(strings.ToLower(path), string(filepath.Separator)), ".git")
	return l.workspace.Holds(path) && !inGit
}

func readOld(path string) (string, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxMessage {
		return "", errNotFile
	}
	old, err := os.ReadFile(path)
	return string(old), err
}

// encode keeps a file's line endings, which Qwen sends beside its text. It refuses
// a file in another encoding, which would be converted unnoticed.
func encode(request acp.WriteTextFileRequest) (string, error) {
	var encoding, lineEnding string
	_, _ = request.Meta.Get("encoding", &encoding), request.Meta.Get("lineEnding", &lineEnding) // both are optional
	switch strings.ToLower(encoding) {
	case "", "utf-8", "utf8", "ascii":
	default:
		return "", fmt.Errorf("only UTF-8 files can be written below Full access, and this one is %s", encoding)
	}
	if lineEnding == "crlf" {
		return strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n").Replace(request.Content), nil
	}
	return request.Content, nil
}
