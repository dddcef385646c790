<%template "prelude"%>
