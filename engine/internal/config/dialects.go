package config

// KnowDialects gives the layer the names that it may use, and checks its overrides
// against them. They are known only when all the layers are read, as any may declare one.
func (l *Layer) KnowDialects(names []string) error {
	l.Dialects = names
	r := &Reader{Layer: l}
	for _, override := range r.List(l.File.Root.Get("overrides")) {
		r.Text(override.Get("dialect"), names...)
	}
	return r.Err
}
