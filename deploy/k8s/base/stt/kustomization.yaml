apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../worker]
nameSuffix: -stt
labels:
  - {pairs: {lectern/role: stt}, includeSelectors: true}
patches:
  - target: {kind: Deployment}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/resources
        value: {requests: {cpu: "2", memory: 2Gi, ephemeral-storage: 20Gi}, limits: {memory: 6Gi}}
