package site

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"slices"
)

var (
	//go:embed icons
	ownIcons embed.FS
	//go:embed page/loader.js
	loaderJS []byte
	//go:embed page/worker.js
	workerJS []byte
	//go:embed page/recovery.css
	recoveryCSS []byte
)

// The two files whose URLs stay the same from one release to the next.
const (
	workerPath   = "worker.js"
	manifestPath = "app.webmanifest"
)

// links are the URLs that the page refers to.
type links struct {
	Wasm, Icon, TouchIcon, Manifest, Worker string
}

// addAsset serves a file for ever, under a name that holds its hash.
func (s *Site) addAsset(stem string, f *file) (url string) {
	f.immutable = true
	path := "assets/" + stem + "-" + f.hash + f.extension
	s.files[path] = f
	return s.url(path)
}

func (s *Site) addFiles(p *program) error {
	s.loader, s.styles = inline(string(p.Runtime)+string(loaderJS)), inline(s.config.Styles+"\n"+string(recoveryCSS))
	s.links = links{
		Wasm:     s.addAsset("app", wasmFile(p)),
		Manifest: s.url(manifestPath),
		Worker:   s.url(workerPath),
	}
	if err := s.addManifest(); err != nil {
		return err
	}
	// The page stands in by its inputs, since go-app writes attributes in any order.
	parts := [][]byte{[]byte(pageHTML), workerJS, fmt.Append(nil, s.loader, s.styles, messages, s.config.Routes, s.config.ThemeKey, s.config.Socket)}
	for _, path := range slices.Sorted(maps.Keys(s.files)) {
		parts = append(parts, []byte(s.files[path].hash))
	}
	s.release = hash(parts...)

	settings, err := json.Marshal(map[string]any{
		"release": s.release,
		"base":    s.url(""),
		"routes":  s.routes(),
		"assets":  []string{s.links.Wasm, s.links.Icon, s.links.Manifest},
	})
	s.files[workerPath] = newFile(workerPath, fmt.Appendf(nil, "const site = %s;\n%s", settings, workerJS))
	return err
}

func (s *Site) addManifest() (err error) {
	source := s.config.Icons
	if source == nil {
		if source, err = fs.Sub(ownIcons, "icons"); err != nil {
			return err
		}
	}
	type icon struct {
		Src     string `json:"src"`
		Sizes   string `json:"sizes"`
		Type    string `json:"type"`
		Purpose string `json:"purpose,omitempty"`
	}
	icons := []icon{
		{Src: "icon.svg", Sizes: "any"},
		{Src: "icon-192.png", Sizes: "192x192"},
		{Src: "icon-512.png", Sizes: "512x512"},
		{Src: "icon-maskable.png", Sizes: "512x512", Purpose: "maskable"},
	}
	for i, icon := range icons {
		content, err := fs.ReadFile(source, icon.Src)
		if err != nil {
			return fmt.Errorf("reading the site's icons: %w", err)
		}
		f := newFile(icon.Src, content)
		icons[i].Src, icons[i].Type = s.addAsset("icon", f), contentTypes[f.extension]
	}
	s.links.Icon, s.links.TouchIcon = icons[0].Src, icons[3].Src
	manifest, err := json.Marshal(map[string]any{
		"id":               s.url(""),
		"start_url":        s.url(""),
		"scope":            s.url(""),
		"name":             s.config.Name,
		"description":      s.config.Description,
		"display":          "standalone",
		"background_color": "#ffffff",
		"icons":            icons,
	})
	s.files[manifestPath] = newFile(manifestPath, manifest)
	return err
}
