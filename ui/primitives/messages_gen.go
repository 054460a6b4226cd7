// Code generated from locales/*.toml by locales/generate. DO NOT EDIT.

package primitives

import "github.com/interlock/interlock/locales"

var messages = locales.Catalog{
	"en": {
		"modal.cancel": "Cancel",
		"modal.close":  "Close",
	},
	"zh": {
		"modal.cancel": "取消",
		"modal.close":  "关闭",
	},
}
