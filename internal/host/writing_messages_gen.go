// Code generated from locales/writing/*.toml by locales/generate. DO NOT EDIT.

package host

import "github.com/interlock/interlock/locales"

var writingMessages = locales.Catalog{
	"en": {
		"image.large":      "An image can be at most {{.MB}} MB.",
		"image.missing":    "An image is no longer in the data folder.",
		"image.refused":    "This agent does not take images.",
		"image.type":       "Only PNG, JPEG, GIF and WebP images can be attached.",
		"image.unreadable": "An image could not be read: {{.Cause}}",
		"images.large":     "The images of one message can be at most {{.MB}} MB in all. Send some of them in another.",
		"images.many":      "One message can have at most {{.Max}} images.",
		"queue.gone":       "That message is no longer queued. Its turn has begun, or it was taken back.",
	},
	"zh": {
		"image.large":      "单张图片不能超过 {{.MB}} MB。",
		"image.missing":    "有一张图片已不在数据文件夹中。",
		"image.refused":    "这个智能体不接受图片。",
		"image.type":       "只能附加 PNG、JPEG、GIF 和 WebP 图片。",
		"image.unreadable": "无法读取图片：{{.Cause}}",
		"images.large":     "一条消息的图片合计不能超过 {{.MB}} MB，请分几条发送。",
		"images.many":      "一条消息最多可带 {{.Max}} 张图片。",
		"queue.gone":       "这条消息已不在队列中：它已开始运行，或已被取回。",
	},
}
