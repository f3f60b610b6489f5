apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: lectern
resources: [namespace.yaml, models.yaml, network.yaml, gateway, stt, nlp, topics, media]
configMapGenerator:
  - name: settings
    literals: [LECTERN_LOG_FORMAT=json, LECTERN_DATA=/tmp/lectern, LECTERN_MODELS=/models, LECTERN_REMOTE_ROLES=all]
patches:
  - path: pod.yaml
    target: {labelSelector: lectern/runs=lectern}
images:
  - {name: lectern, newTag: 0.1.0}
