//go:build !js

package plugins

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/internal/disk"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/locales"
)

const manifestName = "plugin.json"

// Manifest is a valid plugin.json.
type Manifest struct {
	ID          string   `json:"id"`
	Name        string   `json:"name"`
	Panel       string   `json:"panel"`
	Permissions []string `json:"permissions"`
	// Dir is the plugin's folder, with links resolved.
	Dir string `json:"-"`
	// Unknown holds the keys that mean nothing here, in order.
	Unknown []string `json:"-"`
}

// Found is what a plugins folder holds.
type Found struct {
	Manifests []Manifest
	// Broken says what is wrong with each plugin that cannot load, or not as written.
	Broken []locales.Text
}

// Scan reads the manifest of each folder in dir. It fails only for dir itself.
func Scan(dir string) (Found, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return Found{}, disk.Cause(err)
	}
	var found Found
	for _, entry := range entries {
		name := entry.Name()
		if name == manifestName {
			return Found{}, errors.New("this is one plugin; give the folder that holds it")
		}
		if info, err := os.Stat(filepath.Join(dir, name)); strings.HasPrefix(name, ".") || err == nil && !info.IsDir() {
			continue
		}
		manifest, err := load(dir, name)
		if err == nil && len(found.Manifests) == limits.Plugins {
			err = fault("limit", "Max", strconv.Itoa(limits.Plugins))
		}
		if err != nil {
			found.Broken = append(found.Broken, broken(name, err))
		} else {
			found.Manifests = append(found.Manifests, manifest)
		}
		if err == nil && manifest.Unknown != nil {
			found.Broken = append(found.Broken, ignored(manifest))
		}
	}
	return found, nil
}

func load(parent, folder string) (Manifest, error) {
	dir, err := filepath.EvalSymlinks(filepath.Join(parent, folder))
	if err != nil {
		return Manifest{}, fault("unreadable", "Cause", disk.Cause(err).Error())
	}
	file, err := openFile(dir, manifestName)
	if err != nil {
		return Manifest{}, fault("unreadable", "Cause", disk.Cause(err).Error())
	}
	data, err := io.ReadAll(io.LimitReader(file, limits.ManifestBytes+1))
	if err := errors.Join(err, file.Close()); err != nil {
		return Manifest{}, fault("unreadable", "Cause", disk.Cause(err).Error())
	}
	manifest, err := parse(data, folder)
	if err != nil {
		return Manifest{}, err
	}
	panel, err := openFile(dir, manifest.Panel)
	if err != nil {
		return Manifest{}, fault("panel", "Panel", quoted(manifest.Panel))
	}
	manifest.Dir = dir
	return manifest, panel.Close()
}

func parse(data []byte, folder string) (Manifest, error) {
	if len(data) > limits.ManifestBytes {
		return Manifest{}, fault("large", "KiB", strconv.Itoa(limits.ManifestBytes>>10))
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return Manifest{}, fault("unreadable", "Cause", err.Error())
	}
	var m Manifest
	if err := json.Unmarshal(data, &m, json.MatchCaseInsensitiveNames(true)); err != nil {
		return Manifest{}, syntaxFault(data, err)
	}
	m.Unknown = unknownKeys(data)
	switch {
	case (m.ID == "" || m.Panel == "") && m.Unknown != nil:
		return Manifest{}, fault("misspelt", "Keys", listKeys(m.Unknown))
	case !control.ValidPluginID(m.ID):
		return Manifest{}, fault("id", "ID", quoted(m.ID))
	case m.ID != folder:
		return Manifest{}, fault("folder", "ID", quoted(m.ID))
	case m.Panel == "":
		return Manifest{}, fault("noPanel")
	}
	for _, permission := range m.Permissions {
		if permission != ask.DesktopControl && permission != ask.Microphone {
			return Manifest{}, fault("permission", "Name", quoted(permission))
		}
	}
	m.Name = cmp.Or(strings.TrimSpace(m.Name), m.ID)
	m.Panel = path.Clean(strings.ReplaceAll(m.Panel, `\`, "/"))
	return m, nil
}

// unknownKeys takes a manifest that has been decoded, and matches names as that did.
func unknownKeys(data []byte) (unknown []string) {
	var members map[string]jsontext.Value
	_ = json.Unmarshal(data, &members)
	for _, key := range slices.Sorted(maps.Keys(members)) {
		alone, _ := json.Marshal(map[string]jsontext.Value{key: members[key]})
		if json.Unmarshal(alone, new(Manifest), json.MatchCaseInsensitiveNames(true), json.RejectUnknownMembers(true)) != nil {
			unknown = append(unknown, key)
		}
	}
	return unknown
}

// ignored names a few of a manifest's unknown keys. One may be a misspelling, but
// another, such as version, does no harm, so the plugin still loads.
func ignored(m Manifest) locales.Text {
	return messages.Text("ignored", "Folder", quoted(m.ID), "Keys", listKeys(m.Unknown))
}

func listKeys(all []string) string {
	const most = 5
	var keys []string
	for _, key := range all[:min(len(all), most)] {
		keys = append(keys, quoted(key))
	}
	if len(all) > most {
		keys = append(keys, "…")
	}
	return strings.Join(keys, ", ")
}

func syntaxFault(data []byte, err error) error {
	line := func(offset int64) string {
		return strconv.Itoa(1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")))
	}
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fault("syntax", "Line", line(e.ByteOffset), "Cause", e.Err.Error())
	}
	if e, ok := errors.AsType[*json.SemanticError](err); ok {
		return fault("type", "Line", line(e.ByteOffset))
	}
	return fault("unreadable", "Cause", err.Error())
}

// openFile opens one of a plugin's regular files. Hidden ones, such as .git and
// .env, are not part of the plugin.
func openFile(dir, name string) (*os.File, error) {
	if slices.ContainsFunc(strings.Split(filepath.ToSlash(name), "/"), func(part string) bool { return strings.HasPrefix(part, ".") }) {
		return nil, fs.ErrNotExist
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }() // nothing was written
	file, info, err := workspace.OpenInside(root, name)
	if err == nil && !info.Mode().IsRegular() {
		return nil, errors.Join(fs.ErrNotExist, file.Close())
	}
	return file, err
}

func fault(id string, pairs ...string) error { return messages.Text("fault."+id, pairs...).Err() }

func broken(folder string, cause error) locales.Text {
	text := locales.Text{}
	for lang := range messages {
		text[lang] = messages.In(locales.Locale{Lang: lang}).Get("broken", "Folder", quoted(folder), "Cause", locales.TextOf(cause).In(lang))
	}
	return text
}

func quoted(text string) string { return fmt.Sprintf("%.80q", text) }
