//go:build !js

package acpclient

import (
	"encoding/base64"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent"
)

// blocksOf returns a prompt as ACP has it.
func (l *link) blocksOf(text string, attached []agent.Attachment) ([]acp.ContentBlock, error) {
	var blocks []acp.ContentBlock
	if text != "" || len(attached) == 0 {
		blocks = append(blocks, acp.TextBlock(l.asMessage(text)))
	}
	images := slices.ContainsFunc(attached, func(a agent.Attachment) bool { return a.Type != "" })
	for _, a := range attached {
		switch {
		case a.Type == "" && images && l.agent.dropsImages: // the text still names the file
		case a.Type == "":
			blocks = append(blocks, acp.ResourceLinkBlock(filepath.Base(a.Path), l.agent.uriOf(a.Path)))
		case l.can.PromptCapabilities.Image:
			blocks = append(blocks, acp.ImageBlock(base64.StdEncoding.EncodeToString(a.Data), a.Type))
		default:
			return nil, l.agent.text("error.images").Err()
		}
	}
	return blocks, nil
}

// asMessage keeps "/tmp is full" from being taken for a command, with a character
// that has no width and is not a space.
func (l *link) asMessage(text string) string {
	if words := strings.Fields(text); l.agent.swallowsSlashes && len(words) > 0 && words[0][0] == '/' && !l.offers(words[0][1:]) {
		return "\u2060" + text
	}
	return text
}

func (p profile) uriOf(path string) string {
	if p.rawLinks {
		return "file://" + path
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}
