apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: lectern
resources: [namespace.yaml, models.yaml, network.yaml, calls.yaml, gateway, stt, nlp, topics, media, slides, summarize, delivery]
configMapGenerator:
  - name: settings
    literals:
      - LECTERN_LOG_FORMAT=json
      - LECTERN_DATA=/tmp/lectern
      - LECTERN_MODELS=/models
      - LECTERN_REMOTE_ROLES=all
      - LECTERN_SERVICE_ADDRESSES=summarize=summarize:9000,topics=topics:9000,delivery=delivery:9000
patches:
  - path: pod.yaml
    target: {labelSelector: lectern/runs=lectern}
images:
  - {name: lectern, newTag: 0.1.0}
