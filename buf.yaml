version: v2
modules:
  - path: protos
lint:
  use: [STANDARD]
  except: [PACKAGE_DIRECTORY_MATCH]
