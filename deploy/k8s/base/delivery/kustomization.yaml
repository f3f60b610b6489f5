apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../worker]
nameSuffix: -delivery
labels:
  - {pairs: {lectern/role: delivery}, includeSelectors: true}
patches:
  - target: {kind: Deployment}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/resources
        value: {requests: {cpu: "1", memory: 512Mi, ephemeral-storage: 20Gi}, limits: {memory: 1Gi}}
