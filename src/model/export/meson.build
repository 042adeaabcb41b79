# ONNX's messages, generated from the system's copy of its schema.
fs = import('fs')
protobuf_c = dependency('libprotobuf-c', include_type: 'system')

onnx_folder = get_option('prefix') / get_option('includedir') / 'onnx'
if not fs.exists(onnx_folder / 'onnx.proto')
  onnx_folder = '/usr/include/onnx'
endif

onnx_sources = custom_target(
  input: onnx_folder / 'onnx.proto',
  output: ['onnx.pb-c.c', 'onnx.pb-c.h'],
  command: [find_program('protoc-c'), '--proto_path', onnx_folder, '--c_out=@OUTDIR@', '@INPUT@'],
)

onnx_dep = declare_dependency(
  sources: onnx_sources[1],
  link_with: static_library('onnx', onnx_sources, c_args: '-w', dependencies: protobuf_c),
  dependencies: protobuf_c,
  include_directories: include_directories('.', is_system: true),
)
