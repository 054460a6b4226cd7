// Code generated from locales/writing/*.toml by locales/generate. DO NOT EDIT.

package demos

import "github.com/interlock/interlock/locales"

var writingMessages = locales.Catalog{
	"en": {
		"writing.placeholder": "Type @ for a file, paste an image, or press Up",
		"writing.queued":      "Then add a test for it",
		"writing.running":     "Tidy up @src/cart.js",
	},
	"zh": {
		"writing.placeholder": "输入 @ 选择文件，粘贴图片，或按向上键",
		"writing.queued":      "然后给它加一个测试",
		"writing.running":     "整理一下 @src/cart.js",
	},
}
