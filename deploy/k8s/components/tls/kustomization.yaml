# TLS on every listener of lectern, from the Secret lectern-tls: tls.crt, tls.key and ca.crt.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
  - name: settings
    behavior: merge
    literals: [LECTERN_TLS_CERTIFICATE=/tls/tls.crt, LECTERN_TLS_KEY=/tls/tls.key, LECTERN_TLS_CA=/tls/ca.crt]
patches:
  - target: {labelSelector: lectern/runs=lectern}
    patch: |
      - {op: add, path: /spec/template/spec/volumes/-, value: {name: tls, secret: {secretName: lectern-tls}}}
      - {op: add, path: /spec/template/spec/containers/0/volumeMounts/-, value: {name: tls, mountPath: /tls}}
  - target: {kind: Deployment, name: gateway}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/startupProbe/httpGet/scheme, value: HTTPS}
      - {op: add, path: /spec/template/spec/containers/0/readinessProbe/httpGet/scheme, value: HTTPS}
      - {op: add, path: /spec/template/spec/containers/0/livenessProbe/httpGet/scheme, value: HTTPS}
  # Kubernetes's gRPC probe speaks no TLS.
  - target: {labelSelector: lectern/kind=worker}
    patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: any}
      spec:
        template:
          spec:
            containers:
              - name: lectern
                startupProbe: {grpc: null, tcpSocket: {port: 9000}}
                readinessProbe: {grpc: null, tcpSocket: {port: 9000}}
                livenessProbe: {grpc: null, tcpSocket: {port: 9000}}
