# Transcribes on GPUs, and on none when nothing waits. It needs KEDA and NVIDIA's device plugin.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: [scaling.yaml]
patches:
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: worker-stt}
      spec:
        template:
          spec:
            tolerations: [{key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}]
            containers:
              - name: lectern
                image: lectern-gpu:0.1.0
                env: [{name: LECTERN_STT_JOBS, value: "4"}]
                resources: {limits: {nvidia.com/gpu: 1, memory: 12Gi}}
